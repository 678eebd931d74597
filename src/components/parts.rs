//! The large components that the first screen does without.
//!
//! With the feature `split`, which `cargo xtask dist` sets, each is cut out into the file named
//! here, with all that only it calls, and downloaded when first wanted. Without it, each is just drawn.

#[cfg(feature = "split")]
mod deferred;

use yew::prelude::*;

use super::{compare, dialogs, lab, marker, share};

macro_rules! part {
    ($name:ident in $file:ident, $component:ty, $props:ty) => {
        /// Once it has been wanted, the component stays, and keeps its state.
        pub fn $name(props: $props, is_wanted: bool) -> Html {
            fn draw(props: $props) -> Html {
                html! { <$component ..props /> }
            }
            #[cfg(feature = "split")]
            {
                #[wasm_split_helpers::wasm_split($file, fallible)]
                fn $name() -> deferred::Loaded<$props> {
                    Ok(draw)
                }
                let load = deferred::Load(|| Box::pin($name()));
                html! { <deferred::Deferred<$props> {load} {props} {is_wanted} /> }
            }
            #[cfg(not(feature = "split"))]
            {
                let _ = is_wanted;
                draw(props)
            }
        }
    };
}

part!(panel in panel, lab::LabPanel, lab::Props);
part!(check in checker, lab::check::Check, lab::Props);
part!(marker in checker, marker::Marker, marker::Props);
part!(compare in compare, compare::Compare, compare::Props);
part!(dialogs in dialogs, dialogs::Dialogs, dialogs::Props);
part!(share in share, share::Share, share::Props);
part!(full_page_link in share, share::FullPageLink, share::Props);
