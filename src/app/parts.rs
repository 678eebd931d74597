//! The parts that the first screen does without.
//!
//! With the feature `split`, which `cargo xtask dist` sets, each is cut out into the file named
//! here, with all that only it calls, and downloaded when first wanted. Without it, each is just drawn.

#[cfg(feature = "split")]
mod deferred;

use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;

use gridstep_assignments::exercise::Engine;
use gridstep_assignments::{ASSEMBLER, Assembler};
use gridstep_grid::InputError;
use gridstep_judge::Assignment;
use gridstep_language::{Language, SourceFile};
use gridstep_workbench::code::toolchain::Toolchain;
use gridstep_workbench::code::{c::C, lc3::Lc3};
use gridstep_workbench::lessons::{CourseReader, CourseWriter, TomlReader, TomlWriter};
use gridstep_workbench::{ChosenFile, Effect, Encoder, Purpose, Tone, Upload, Workbench};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::browser::site;
use crate::ui::code::{c, lc3};
use crate::ui::widgets::callout;
use crate::ui::{dialogs, lessons, marks, publish, writing};

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Not,
    /// It is fetched quietly, so that it is there should the network go.
    Soon,
    Now,
}

impl Need {
    pub fn when(is_shown: bool, is_likely: bool) -> Self {
        match (is_shown, is_likely) {
            (true, _) => Self::Now,
            (_, true) => Self::Soon,
            _ => Self::Not,
        }
    }
}

/// Defines an async function that gives a value from a part, or `None` if its download fails.
macro_rules! loader {
    ($name:ident in $file:ident -> $type:ty, $value:expr) => {
        async fn $name() -> Option<$type> {
            #[cfg(feature = "split")]
            {
                #[wasm_split_helpers::wasm_split($file, fallible)]
                fn $name() -> Result<$type, wasm_split_helpers::SplitLoaderError> {
                    Ok($value)
                }
                $name().await.ok()
            }
            #[cfg(not(feature = "split"))]
            Some($value)
        }
    };
}

macro_rules! part {
    ($name:ident in $file:ident, $component:ty) => {
        /// Once it has been needed, the component stays, and keeps its state.
        pub fn $name(need: Need) -> Html {
            fn draw() -> Html {
                html! { <$component /> }
            }
            #[cfg(feature = "split")]
            {
                loader!($name in $file -> fn() -> Html, draw);
                let load = deferred::Load(|| Box::pin($name()));
                html! { <deferred::Deferred key={stringify!($name)} {load} {need} /> }
            }
            #[cfg(not(feature = "split"))]
            {
                let _ = need;
                draw()
            }
        }
    };
}

part!(lc3_screen in lc3, lc3::Lc3Screen);
part!(c_screen in c, c::CScreen);
part!(lessons in teaching, lessons::Lessons);
part!(brief in teaching, lessons::Brief);
part!(writing_screen in writing, writing::WritingScreen);
part!(marker in marking, marks::Marker);
part!(publish in marking, publish::PublishDialog);
part!(compare in files, dialogs::Compare);
part!(paste in files, dialogs::PasteDialog);
part!(help in dialogs, dialogs::Help);
part!(common_dialogs in dialogs, dialogs::CommonDialogs);
part!(share in dialogs, dialogs::Share);
part!(full_page_link in dialogs, dialogs::FullPageLink);

pub async fn language(id: Language) -> Option<Rc<dyn Toolchain>> {
    loader!(lc3_language in lc3 -> Rc<dyn Toolchain>, Rc::new(Lc3));
    loader!(c_language in c -> Rc<dyn Toolchain>, Rc::new(C));
    match id {
        Language::Lc3 => lc3_language().await,
        Language::C => c_language().await,
    }
}

pub async fn assignments(id: Language) -> Option<Vec<Arc<dyn Assignment>>> {
    loader!(simba_assignments in simba -> Vec<Arc<dyn Assignment>>, gridstep_assignments::in_lc3());
    loader!(blocks_assignments in blocks -> Vec<Arc<dyn Assignment>>, gridstep_assignments::in_c());
    match id {
        Language::Lc3 => simba_assignments().await,
        Language::C => blocks_assignments().await,
    }
}

pub async fn engine(id: Language) -> Option<&'static Engine> {
    loader!(lc3_engine in lc3_exercises -> &'static Engine, Engine::LC3);
    loader!(c_engine in c_exercises -> &'static Engine, Engine::C);
    match id {
        Language::Lc3 => lc3_engine().await,
        Language::C => c_engine().await,
    }
}

type Fetching<T> = Pin<Box<dyn Future<Output = T>>>;

pub async fn course_writer() -> Option<Rc<dyn CourseWriter>> {
    async fn with_originals() -> Rc<dyn CourseWriter> {
        Rc::new(TomlWriter::new(site::starter_originals().await))
    }
    loader!(toml_writer in writing -> Fetching<Rc<dyn CourseWriter>>, Box::pin(with_originals()));
    Some(toml_writer().await?.await)
}

pub async fn course_reader() -> Option<Rc<dyn CourseReader>> {
    async fn with_site_course() -> Option<Rc<dyn CourseReader>> {
        loader!(decoder in encodings -> site::Decoder, gridstep_text::decode);
        let site_files = site::course_files(decoder()).await?;
        Some(Rc::new(TomlReader::new(site_files, None)))
    }
    loader!(toml_reader in teaching -> Fetching<Option<Rc<dyn CourseReader>>>, Box::pin(with_site_course()));
    toml_reader().await?.await
}

pub async fn assembler() -> Option<Assembler> {
    loader!(lc3_assembler in assembler -> Assembler, ASSEMBLER);
    lc3_assembler().await
}

pub async fn encoder() -> Option<Encoder> {
    loader!(file_encoder in encodings -> Encoder, SourceFile::bytes);
    file_encoder().await
}

type Bytes = Result<Rc<[u8]>, InputError>;

/// [`Upload::new`] and [`Workbench::open`]. Only a part calls them, which keeps the decoding of text and
/// the opening of files out of the first screen.
#[derive(Clone, Copy)]
pub struct Opener {
    pub recognise: fn(ChosenFile, Bytes) -> Upload,
    pub open: fn(&mut Workbench, Vec<Upload>, Purpose, u64) -> Vec<Effect>,
}

pub async fn opener() -> Option<Opener> {
    loader!(file_readers in files -> Opener, Opener { recognise: Upload::new, open: Workbench::open });
    file_readers().await
}

/// Hands `web/worker.ts` the function that marks one student, or nothing if its download fails.
#[wasm_bindgen(js_name = getMarker)]
pub fn marker_for_worker(take: js_sys::Function) {
    loader!(answerer in marking -> JsValue, marks::lanes::answerer());
    yew::platform::spawn_local(async move {
        let _ = take.call1(&JsValue::NULL, &answerer().await.unwrap_or_default());
    });
}

pub const NOT_DOWNLOADED: &str =
    "This part of Gridstep could not be downloaded. Check the connection. Your work is safe.";

pub fn loading() -> Html {
    html! { <div class="awaited" role="status">{callout(Tone::Neutral, "Loading…", html! {})}</div> }
}
