use gridstep_c::{Source, front::analyse};

#[test]
fn a_program_gives_a_unit() {
    let text = "#include <stdio.h>\nint main(void) { puts(\"hi\"); }".into();
    let name = "a.c".into();
    assert_eq!(analyse(&[Source { name, text }]).units.len(), 1);
}
