//! The address bar and the browser's history. Each history entry names one place, so Back,
//! Forward and a reload show what that entry showed.

use wasm_bindgen::JsValue;

use super::window;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// The bare address.
    Start,
    Draft(String),
    /// A gallery level, by its id.
    Level(String),
    /// A shared link's fragment.
    Link(String),
}

impl Place {
    /// The place of the current history entry.
    pub fn current() -> Self {
        let state = window().history().and_then(|history| history.state());
        let hash = window().location().hash().unwrap_or_default();
        let name = state.ok().and_then(|state| state.as_string());
        Self::parse(name.as_deref().unwrap_or(hash.trim_start_matches('#')))
    }

    pub fn parse(name: &str) -> Self {
        match name.split_once('=') {
            Some(("draft", id)) => Self::Draft(id.into()),
            Some(("level", id)) => Self::Level(id.into()),
            _ if name.is_empty() => Self::Start,
            _ => Self::Link(name.into()),
        }
    }

    /// Adds a history entry. A draft stays out of the address, since nobody else could open it.
    pub fn push(&self) {
        let address = match self {
            Self::Start | Self::Draft(_) => page_address(),
            Self::Level(_) | Self::Link(_) => format!("{}#{}", page_address(), self.name()),
        };
        // A browser that refuses only loses Back.
        let _ = (window().history())
            .and_then(|history| history.push_state_with_url(&self.state(), "", Some(&address)));
    }

    /// Makes the current entry name this place, at the bare address.
    pub fn replace(&self) {
        if Self::current() != *self {
            let _ = window().history().and_then(|history| {
                history.replace_state_with_url(&self.state(), "", Some(&page_address()))
            });
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Start => String::new(),
            Self::Draft(id) => format!("draft={id}"),
            Self::Level(id) => format!("level={id}"),
            Self::Link(fragment) => fragment.clone(),
        }
    }

    fn state(&self) -> JsValue {
        self.name().into()
    }
}

/// Whether the address has this word in its query, as `?embed` has `embed`.
pub fn has_flag(flag: &str) -> bool {
    let query = window().location().search().unwrap_or_default();
    query.split(['?', '&']).any(|word| word == flag)
}

/// The address that links point at: this page's, unless it was opened from disk and the build
/// names a hosted copy.
pub fn site_address() -> String {
    let own = page_address();
    match option_env!("GRIDSTEP_SITE_URL") {
        Some(hosted) if own.starts_with("file:") => hosted.into(),
        _ => own.split('?').next().unwrap_or_default().into(),
    }
}

/// The page's address without its fragment.
fn page_address() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().into()
}
