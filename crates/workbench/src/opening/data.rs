//! Files that are opened for a C program to read.

use gridstep_document::open::Content;
use gridstep_grid::Rules;
use gridstep_language::{Code, DataFile, Language};
use gridstep_text::listed;

use crate::code::{Request, Tab};
use crate::{Notice, PASTED, Purpose, Screen, Upload, Workbench, sentences};

/// A draft holds its data files, and a browser has about 5 MB for all drafts.
const MAX_BYTES: usize = 1 << 20;

const C_SCREEN: Screen = Screen::Code(Language::C);

impl Workbench {
    /// What comes with C or is added to it, and is nothing else that Gridstep knows, is its data.
    pub(crate) fn open_with_data(&mut self, mut uploads: Vec<Upload>, purpose: Purpose) {
        let takes_inputs = self.code_screen().is_some_and(|own| own.takes_inputs());
        let has_c = (uploads.iter()).any(|upload| upload.editor() == Some(C_SCREEN));
        let is_data = |upload: &mut Upload| match purpose {
            Purpose::Data => true,
            Purpose::Add => (has_c || takes_inputs) && is_unknown(upload),
            Purpose::Open => has_c && is_unknown(upload),
            _ => false,
        };
        let data = Vec::from_iter(uploads.extract_if(.., is_data));
        if uploads.is_empty() {
            self.workspace.notice = None;
        } else {
            self.open_uploads(uploads, purpose);
        }
        if !data.is_empty() && self.screen != Screen::Marks {
            self.follow_session();
            let before = self.workspace.notice.take();
            if let Err(refusal) = self.add_data(data) {
                self.workspace.notice = Some(Notice::problem(refusal));
            }
            self.workspace.notice = Notice::join(before, self.workspace.notice.take());
        }
    }

    /// It adds all of them or none. An error is a sentence.
    fn add_data(&mut self, uploads: Vec<Upload>) -> Result<(), String> {
        let names = listed(uploads.iter().map(|upload| &upload.file.path));
        let refusal = |reason: &str| format!("Cannot add {names}. {reason}");
        if self.screen != C_SCREEN {
            return Err(refusal("Only a C program can have data files."));
        }
        let mut code = self.code().clone();
        let (files, mut replaces) = (&mut code.inputs.files, false);
        for Upload { file, bytes, .. } in uploads {
            let bytes = bytes.map_err(|error| refusal(&sentences(&error)))?.to_vec();
            match files.iter_mut().find(|old| old.name == file.path) {
                Some(old) => {
                    replaces |= old.bytes != bytes;
                    old.bytes = bytes;
                }
                None => files.push(DataFile {
                    name: file.path,
                    bytes,
                }),
            }
        }
        let size: usize = files.iter().map(|file| file.bytes.len()).sum();
        if size > MAX_BYTES || code.inputs.are_too_many() {
            return Err(refusal(&format!(
                "A program may have {} data files, of 1 MB in all. \
                 For more, use the command `gridstep run` with `--file`.",
                Code::MAX_FILES
            )));
        }
        let earlier = replaces.then(|| self.workspace.branch()).flatten();
        self.workspace.session.set_code(code);
        self.follow_session();
        self.ask(Request::ShowTab(Tab::Data));
        (self.workspace).tell_with_undo(&format!("The program can now open {names}."), earlier);
        Ok(())
    }
}

/// A file that is named as one of Gridstep's own is not data, so that its mistakes are still told.
fn is_unknown(upload: &Upload) -> bool {
    let name = upload.file.path.to_ascii_lowercase();
    let own_endings = [
        PASTED,
        Rules::BLOCKS.file_name,
        ".gridstep.json",
        ".asm",
        ".obj",
        ".hex",
    ];
    // A list of numbers can look like LC-3 words.
    matches!(upload.content, Err(_) | Ok(Content::Code(Language::Lc3)))
        && !own_endings.iter().any(|ending| name.ends_with(ending))
}
