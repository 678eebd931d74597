//! A browser takes a third of a second over each keystroke in a textarea of 100,000 lines, so a
//! script of very many short lines is shown with them joined.

const MANY_LINES: usize = 3000;
const WIDTH: usize = 120;

/// The same script, with spaces in place of some line ends. Every offset stays as it was.
pub fn packed(script: &str) -> String {
    let lines = script.bytes().filter(|&byte| byte == b'\n').count();
    // What has been packed once has longer lines than this, so typing in it moves nothing.
    if lines < MANY_LINES || script.len() / lines > WIDTH / 2 - 10 {
        return script.into();
    }
    let mut packed = String::with_capacity(script.len());
    let mut room = 0;
    for (index, line) in script.split('\n').enumerate() {
        if index > 0 && line.len() < room {
            packed.push(' ');
        } else {
            packed.extend((index > 0).then_some('\n'));
            room = WIDTH;
        }
        packed.push_str(line);
        room = if line.contains("//") {
            0
        } else {
            room.saturating_sub(line.len() + 1)
        };
    }
    packed
}

#[cfg(test)]
mod tests {
    use gridstep_grid::{Rules, Script};

    use super::packed;

    #[test]
    fn packing_keeps_every_move_in_its_place() {
        let script = format!("{}// not 4\n", "3\nup\n\n".repeat(100)).repeat(50);
        let shown = packed(&script);
        assert!(shown.lines().count() < 400);
        assert_eq!(
            Script::parse(Rules::BLOCKS, &shown),
            Script::parse(Rules::BLOCKS, &script)
        );
        assert_eq!(packed("3\n4\n"), "3\n4\n");
    }
}
