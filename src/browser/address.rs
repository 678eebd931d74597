//! The address bar and the browser's history. Each history entry names one address, so Back,
//! Forward and a reload show what that entry showed.

use gridstep_workbench::Address;

use super::{site, window};

/// The address of the students' site, if the build was told it.
const HOSTED: Option<&str> = match option_env!("GRIDSTEP_SITE_URL") {
    Some(site) if !site.is_empty() => Some(site),
    _ => None,
};

/// The address of the current history entry.
pub fn current() -> Address {
    let state = window().history().and_then(|history| history.state());
    let hash = window().location().hash().unwrap_or_default();
    let name = state.ok().and_then(|state| state.as_string());
    Address::parse(name.as_deref().unwrap_or(hash.trim_start_matches('#')))
}

/// Adds a history entry. A draft stays out of the address bar, since nobody else could open it.
pub fn push(address: &Address) {
    let url = match address {
        Address::Start | Address::Draft(_) | Address::Submission => page_address(),
        Address::Level(_) | Address::Link(_) | Address::Course(_) | Address::Marks => {
            format!("{}#{address}", page_address())
        }
    };
    // If the browser refuses, all that is lost is Back.
    let _ = (window().history()).and_then(|history| {
        history.push_state_with_url(&address.to_string().into(), "", Some(&url))
    });
}

/// Makes the current entry name this address, and clears the fragment. A course keeps its link there.
pub fn replace(address: &Address) {
    if current() != *address {
        let url = (!matches!(address, Address::Course(_))).then(page_address);
        let _ = window().history().and_then(|history| {
            history.replace_state_with_url(&address.to_string().into(), "", url.as_deref())
        });
    }
}

/// Whether the address has this word in its query, as `?embed` has `embed`.
pub fn has_flag(flag: &str) -> bool {
    let query = window().location().search().unwrap_or_default();
    query.split(['?', '&']).any(|word| word == flag)
}

/// Puts a word in the query of the current history entry, or takes it out.
pub fn set_flag(flag: &str, is_set: bool) {
    if has_flag(flag) == is_set {
        return;
    }
    let (location, history) = (window().location(), window().history());
    let [path, query, hash] =
        [location.pathname(), location.search(), location.hash()].map(Result::unwrap_or_default);
    let others = (query.split(['?', '&'])).filter(|word| !word.is_empty() && *word != flag);
    let mut url = path;
    for (index, word) in others.chain(is_set.then_some(flag)).enumerate() {
        url.extend([if index == 0 { "?" } else { "&" }, word]);
    }
    let _ = history.and_then(|history| {
        history.replace_state_with_url(&history.state()?, "", Some(&(url + &hash)))
    });
}

/// The address that links point at: this page's, unless students cannot or should not open that, and
/// the build names a hosted copy.
pub fn site_address() -> String {
    let own = page_address();
    match HOSTED {
        Some(hosted) if own.starts_with("file:") || site::is_lecturers_copy() => hosted.into(),
        _ => own.split('?').next().unwrap_or_default().into(),
    }
}

/// Whether links point at the lecturer's copy.
pub fn leads_to_answers() -> bool {
    HOSTED.is_none() && site::is_lecturers_copy()
}

/// The page's address without its fragment.
fn page_address() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().into()
}
