//! The rules and the shortcuts, in short.

use yew::prelude::*;

use super::widgets::{Modal, with_code};
use crate::app::{Message, Send};

const RULES: [(&str, &str); 4] = [
    (
        "Blocks",
        "The man moves by the codes `1` left, `2` up, `3` right and `4` down. He pushes one block at a time, \
         and neither he nor a block leaves the board. Each command is a valid move, a valid push, an invalid \
         move or an invalid push. A puzzle is won while every target holds a block.",
    ),
    (
        "Save Simba",
        "`i` is up, `j` left, `k` down, `l` right, and `q` quits. A move off the grid or onto a hyena is unsafe \
         and changes nothing. Walls never block: they open along the trail. The game ends at home.",
    ),
    (
        "Simba with lives",
        "Simba starts with one life. A friend adds one and a hyena takes one, and either is gone afterwards. \
         Only the edge refuses a move.",
    ),
    (
        "LC-3",
        "Open your `.asm` file and press Run: the board becomes the jungle that it loads, and then follows its \
         memory. Check tests each subroutine. Mark does the same for a whole class.",
    ),
];

const SHORTCUTS: [(&str, &str); 11] = [
    ("`R` `S` `B` `0`", "Run or pause, step, go back, reset"),
    ("Arrows, `1`–`4`, `i` `j` `k` `l`", "Play by hand"),
    ("Arrows, then `Enter`", "Use an editing tool on the board"),
    ("`Ctrl+Z` `Ctrl+Y`", "Undo, redo"),
    ("`P`", "Present, or stop presenting"),
    ("`Page Down` `Page Up`", "Step and go back while presenting"),
    ("`F8` `F10` `F7`", "LC-3: run or pause, step, go back"),
    (
        "`F9` `F4`",
        "Editor: a breakpoint on this line, run to this line",
    ),
    (
        "`F2` `Ctrl+Space`",
        "Editor: go to the label, complete the word",
    ),
    ("`Esc`, then `Tab`", "Leave the editor"),
    ("`?`", "This help"),
];

pub fn help(send: &Send) -> Html {
    let terms = |class: &'static str, rows: &[(&str, &str)]| {
        html! {
            <dl {class}>
                for (term, text) in rows {
                    <dt>{with_code(term)}</dt><dd>{with_code(text)}</dd>
                }
            </dl>
        }
    };
    html! {
        <Modal title="Help" class="medium" onclose={send.reform(|()| Message::Show(None))}>
            {terms("terms rules", &RULES)}
            <h3>{"Shortcuts"}</h3>
            {terms("terms", &SHORTCUTS)}
        </Modal>
    }
}
