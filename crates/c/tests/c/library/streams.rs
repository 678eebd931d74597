//! Waiting for input, the console, files and the limits.

use gridstep_c::library::{FILE_COUNT_LIMIT, FILE_LIMIT, OUTPUT_LIMIT};
use gridstep_language::{Goal, Stop};

use super::{codes, go, in_main, printed, run, start};

const ADDER: &str = r#"int a = 0, b = 0; printf("? "); scanf("%d %d", &a, &b); fputs("sum ", stderr); printf("%d\n", a + b);"#;

#[test]
fn a_read_waits_for_whole_lines_and_loses_nothing() {
    let mut debugger = start(&in_main(ADDER));
    for typed in ["1", "2\n", "3", "0\nrest\n"] {
        assert_eq!(go(&mut debugger, Goal::Continue), Stop::Input);
        debugger.type_input(typed.as_bytes());
    }
    assert_eq!(go(&mut debugger, Goal::Continue), Stop::Halted);
    assert_eq!(printed(&debugger), "? 42\n");
    assert_eq!(debugger.console(), b"? 12\n30\nsum 42\n");
    assert_eq!(debugger.queued_input(), b"rest\n");
}

#[test]
fn going_back_takes_back_output_and_reads_the_same_input_again() {
    let mut debugger = run(&in_main(ADDER), "1 2");
    go(&mut debugger, Goal::Seek(0));
    assert_eq!(
        (debugger.console(), debugger.queued_input()),
        (&b""[..], &b"1 2"[..])
    );
    go(&mut debugger, Goal::Continue);
    assert_eq!(printed(&debugger), "? 3\n");
}

#[test]
fn the_position_in_a_file_outlasts_its_stream() {
    let body =
        r#"int n; FILE *in = fopen("./blocks1.txt", "r"); fscanf(in, "%d%d", &n, &n); fclose(in);"#;
    assert_eq!(start(&in_main(body)).file_position("blocks1.txt"), None);
    assert_eq!(
        run(&in_main(body), "").file_position("blocks1.txt"),
        Some(5)
    );
}

#[test]
fn no_real_file_is_read_or_written() {
    let folder = tempfile::tempdir().unwrap();
    let (real, new) = (folder.path().join("real"), folder.path().join("new"));
    std::fs::write(&real, "kept").unwrap();
    let body = format!(
        r#"printf("%d", !fopen({real:?}, "r")); printf(" %d", remove({real:?})); fputs("x", fopen({new:?}, "w"));"#
    );
    assert_eq!(printed(&run(&in_main(&body), "")), "1 -1");
    assert!(real.exists() && !new.exists());
}

#[test]
fn huge_fields_are_counted_but_not_kept() {
    let body = r#"char text[4]; int i;
        printf("%d %s ", snprintf(text, 4, "%.999999999f", 0.5), text);
        printf("%d", snprintf(NULL, 0, "%2000000000d%2000000000d", 1, 2));
        for (i = 0; i < 1000; i++) printf("%999999999d", i);"#;
    let debugger = run(&in_main(body), "");
    assert!(printed(&debugger).starts_with("1000000001 0.5 -1 "));
    assert_eq!(
        (debugger.output().len(), codes(&debugger)),
        (OUTPUT_LIMIT, vec!["output-limit"])
    );
}

#[test]
fn files_streams_and_the_heap_run_out() {
    let body = r#"FILE *out = fopen("out", "w"); int open = 4;
        while (fprintf(out, "%1024d", 1) > 0) {}
        printf("%ld %d ", ftell(out), ferror(out));
        fseek(out, 2000000000, SEEK_SET);
        printf("%d ", fputc('x', out));
        while (fopen("out", "r")) open++;
        printf("%d %d %d", open, !malloc(100000000), !calloc(1UL << 32, 1UL << 32));"#;
    assert_eq!(
        printed(&run(&in_main(body), "")),
        format!("{FILE_LIMIT} 1 -1 {FILE_COUNT_LIMIT} 1 1")
    );
}

#[test]
fn the_clock_follows_the_steps() {
    let body = r#"time_t start = time(NULL); clock_t before = clock(); int i;
        for (i = 0; i < 10; i++) {}
        printf("%ld %d ", start, clock() > before + 10);
        sleep(3);
        printf("%g", difftime(time(NULL), start));"#;
    assert_eq!(
        printed(&run(&format!("#include <unistd.h>\n{}", in_main(body)), "")),
        "1735689600 1 3"
    );
}

#[test]
fn every_clock_tells_the_same_time() {
    let body = r#"struct timespec first, later, nap = {1, 500000000}; struct timeval last;
        int base = timespec_get(&first, TIME_UTC);
        nanosleep(&nap, NULL);
        clock_gettime(CLOCK_REALTIME, &later);
        gettimeofday(&last, NULL);
        printf("%d %ld %ld ", base, later.tv_sec - first.tv_sec, later.tv_nsec - first.tv_nsec);
        printf("%ld %s", last.tv_usec - later.tv_nsec / 1000, ctime(&last.tv_sec));"#;
    assert_eq!(
        printed(&run(
            &format!("#include <sys/time.h>\n{}", in_main(body)),
            ""
        )),
        "1 1 500002000 1 Wed Jan  1 00:00:01 2025\n"
    );
}

#[test]
fn a_million_small_blocks_fit_the_heap_and_calls_still_work_when_it_is_full() {
    let body = r#"int count = 0; while (malloc(16)) count++; printf("%d %d", count > 1000000, div(7, 2).rem);"#;
    assert_eq!(printed(&run(&in_main(body), "")), "1 1");
}

#[test]
fn work_counts_all_the_memory_that_was_handled() {
    let mut debugger = start(&in_main("for (;;) free(malloc(40 << 20));"));
    assert_eq!(debugger.run(100), Stop::Budget);
    assert_eq!(debugger.work(), debugger.steps() + (40 << 10));
}

#[test]
fn a_loop_that_reads_on_at_the_end_of_its_input_meets_its_limit_sooner() {
    let mut debugger = start(&in_main("while (getchar() != '.') {}"));
    debugger.end_input();
    assert_eq!(debugger.run(10_000), Stop::Budget);
    assert!(debugger.steps() < 1_000, "{}", debugger.steps());
}

#[test]
fn well_known_results_have_their_last_digit() {
    let body =
        r#"printf("%.17g %d %g %f", exp(1), (int)(log(243) / log(3)), log10(1000) - 3, NAN);"#;
    assert_eq!(
        printed(&run(&in_main(body), "")),
        "2.7182818284590451 4 0 nan"
    );
}
