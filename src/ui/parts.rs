//! The parts that the first screen does without.
//!
//! With the feature `split`, which `cargo xtask dist` sets, each is cut out into the file named
//! here, with all that only it calls, and downloaded when first wanted. Without it, each is just drawn.

#[cfg(feature = "split")]
mod deferred;

use std::pin::Pin;
use std::rc::Rc;

use gridstep_workbench::language::{Language, LanguageId};
use gridstep_workbench::{Effect, Purpose, Tone, Upload, Workbench};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::widgets::callout;
use super::{c, dialogs, lc3, marking, teaching};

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

part!(lc3_screen in lc3, lc3::Screen);
part!(c_screen in c, c::Screen);
part!(lessons in teaching, teaching::Lessons);
part!(brief in teaching, teaching::Brief);
part!(writing_screen in teaching, teaching::Screen);
part!(marker in marking, marking::Marker);
part!(compare in dialogs, dialogs::Compare);
part!(help in dialogs, dialogs::Help);
part!(common_dialogs in dialogs, dialogs::CommonDialogs);
part!(share in dialogs, dialogs::Share);
part!(full_page_link in dialogs, dialogs::FullPageLink);

pub async fn language(id: LanguageId) -> Option<Rc<dyn Language>> {
    loader!(lc3_language in lc3 -> Rc<dyn Language>, Rc::new(gridstep_workbench::lc3::Lc3));
    loader!(c_language in c -> Rc<dyn Language>, Rc::new(gridstep_workbench::c::C));
    loader!(toml_language in teaching -> Pin<Box<dyn Future<Output = Rc<dyn Language>>>>, Box::pin(teaching::language()));
    match id {
        LanguageId::Toml => Some(toml_language().await?.await),
        LanguageId::Lc3 => lc3_language().await,
        LanguageId::C => c_language().await,
    }
}

/// [`Workbench::open`], with the readers of every kind of file.
pub type Opener = fn(&mut Workbench, Vec<Upload>, Purpose, u64) -> Vec<Effect>;

pub async fn opener() -> Option<Opener> {
    loader!(file_readers in dialogs -> Opener, Workbench::open);
    file_readers().await
}

/// Hands `web/worker.ts` the function that marks one student, or nothing if its download fails.
#[wasm_bindgen(js_name = getMarker)]
pub fn marker_for_worker(take: js_sys::Function) {
    loader!(answerer in marking -> JsValue, marking::runner::answerer());
    yew::platform::spawn_local(async move {
        let _ = take.call1(&JsValue::NULL, &answerer().await.unwrap_or_default());
    });
}

pub const NOT_DOWNLOADED: &str =
    "This part of Gridstep could not be downloaded. Check the connection. Your work is safe.";

pub fn loading() -> Html {
    html! { <div class="awaited" role="status">{callout(Tone::Neutral, "Loading…", html! {})}</div> }
}
