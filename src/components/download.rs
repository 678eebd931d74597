//! Every file that can be made from what is open.

use std::rc::Rc;

use gridstep_course::{Code, Document, Layout, level_file, list};
use gridstep_lc3::{Unit, object};
use yew::prelude::*;

use super::image;
use super::scene::Scene;
use super::widgets::{Button, Modal, with_code};
use crate::app::{Message, Send};
use crate::browser::files;
use crate::state::notice::sentences;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub document: Rc<Document>,
    pub code: Code,
    /// The board as it is shown.
    pub scene: Scene,
    pub send: Send,
}

/// A file's name and contents.
type File = (String, Vec<u8>);

#[component]
pub fn DownloadDialog(
    Props {
        document,
        code,
        scene,
        send,
    }: &Props,
) -> Html {
    let level = &document.level;
    let button = |(name, contents): File| {
        let label = name.clone();
        let download = send.reform(move |_| {
            files::download(&name, &contents);
            Message::Show(None)
        });
        Button::new(label, download).icon("download").html()
    };
    let offer = |about: &str, files: Vec<File>| {
        html! {
            <li>
                <p class="hint"><span>{with_code(about)}</span></p>
                <div class="controls">{for files.into_iter().map(button)}</div>
            </li>
        }
    };
    let exercise = match level.exercise_file() {
        Ok(text) => offer(
            "The exercise's own file: the board and the moves.",
            vec![(level.rules.file_name.into(), text.into())],
        ),
        Err(error) => offer(
            &format!(
                "`{}` cannot be made yet. {}",
                level.rules.file_name,
                sentences(&error)
            ),
            Vec::new(),
        ),
    };
    let png = send.reform({
        let scene = scene.clone();
        move |_| {
            files::download_as_png("board.png", image::svg(&scene));
            Message::Show(None)
        }
    });
    let name = format!("{}.gridstep.json", files::stem_for(&level.title));
    let units: Vec<Unit> = code.files.iter().map(|file| file.unit()).collect();
    let head =
        Layout::find(&units, None).map_or(list::usual_head(level.rules), |layout| layout.head);
    let has_jungle = level.rules.has_walls && level.rules.start(&level.board).is_ok();
    html! {
        <Modal title="Download" onclose={send.reform(|()| Message::Show(None))}>
            <ul class="offers">
                {exercise}
                {offer(
                    "A level file: everything, with the title, notes and any LC-3 source.",
                    vec![(name, level_file::write(document).into())],
                )}
                <li>
                    <p class="hint">{"The board as it stands, for slides."}</p>
                    <div class="controls">
                        {button(("board.svg".into(), image::svg(scene).into()))}
                        {Button::new("board.png", png).icon("download").html()}
                    </div>
                </li>
                if has_jungle {
                    {offer(
                        "The board as the linked list that an LC-3 program loads.",
                        vec![(list::FILE_NAME.into(), list::write(&level.board, head).into())],
                    )}
                }
                for unit in &units {
                    {offer(
                        match unit.assembly.has_errors() {
                            true => "The source. The other files come once it has no errors.",
                            false => "The source, an object file for each block, the symbols and a listing.",
                        },
                        files_of(unit),
                    )}
                }
            </ul>
        </Modal>
    }
}

fn files_of(unit: &Unit) -> Vec<File> {
    /// More buttons than this help nobody. `gridstep asm` writes them all.
    const MOST_BLOCKS: usize = 16;
    let stem = unit
        .name
        .rsplit_once('.')
        .map_or(&*unit.name, |(stem, _)| stem);
    let mut files = vec![(unit.name.clone(), unit.text.clone().into())];
    if !unit.assembly.has_errors() {
        for (index, block) in unit.assembly.blocks.iter().enumerate().take(MOST_BLOCKS) {
            let name = match index {
                0 => format!("{stem}.obj"),
                _ => format!("{stem}-x{:04X}.obj", block.origin),
            };
            files.push((name, object::write_obj(block)));
        }
        files.push((
            format!("{stem}.sym"),
            object::write_sym(&unit.assembly).into(),
        ));
        files.push((format!("{stem}.lst"), object::write_listing(unit).into()));
    }
    files
}
