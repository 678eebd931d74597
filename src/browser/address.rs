//! The address bar and the browser's history. Each history entry names one place, so Back,
//! Forward and a reload show what that entry showed.

use gridstep_workbench::Place;

use super::window;

/// The place of the current history entry.
pub fn current() -> Place {
    let state = window().history().and_then(|history| history.state());
    let hash = window().location().hash().unwrap_or_default();
    let name = state.ok().and_then(|state| state.as_string());
    Place::parse(name.as_deref().unwrap_or(hash.trim_start_matches('#')))
}

/// Adds a history entry. A draft stays out of the address, since nobody else could open it.
pub fn push(place: &Place) {
    let address = match place {
        Place::Start | Place::Draft(_) | Place::Submission => page_address(),
        Place::Level(_) | Place::Link(_) | Place::Course(_) | Place::Marks => {
            format!("{}#{place}", page_address())
        }
    };
    // If the browser refuses, all that is lost is Back.
    let _ = (window().history()).and_then(|history| {
        history.push_state_with_url(&place.to_string().into(), "", Some(&address))
    });
}

/// Makes the current entry name this place, at the bare address. A course keeps its link there.
pub fn replace(place: &Place) {
    if current() != *place {
        let address = (!matches!(place, Place::Course(_))).then(page_address);
        let _ = window().history().and_then(|history| {
            history.replace_state_with_url(&place.to_string().into(), "", address.as_deref())
        });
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
