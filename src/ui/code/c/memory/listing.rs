//! The diagram as text: a heading for each call and block, and a sentence for each value.

use gridstep_c::map::{Area, More};
use gridstep_workbench::code::diagram::words;
use yew::prelude::*;

use super::View;
use crate::browser;
use crate::ui::widgets::{Button, with_code};

impl View<'_> {
    pub(super) fn listing(&self) -> Html {
        let map = &self.diagram.map;
        let area = |(index, area): (usize, &Area)| {
            html! {
                <div key={format!("{:?}", area.id)}>
                    <h2 id={format!("area-{index}")} tabindex="-1">{with_code(&words::heading(map, area))}</h2>
                    <ul>{for words::listed_parts(map, area).into_iter().map(|part| self.line(part))}</ul>
                </div>
            }
        };
        html! {
            <div class="in-words">
                if map.calls_left_out > 0 {
                    {self.more_button(words::calls_left_out(map), More::Calls)}
                }
                <div>{for map.areas.iter().enumerate().map(area)}</div>
            </div>
        }
    }

    fn line(&self, index: usize) -> Html {
        let parts = &self.diagram.map.parts;
        let follow = parts[index].target().map(|target| {
            let heading = format!("#area-{}", parts[target].area);
            let onclick = Callback::from(move |_| {
                browser::focus(browser::find(&heading));
                browser::scroll_to(browser::find(&heading));
            });
            let name = format!("Follow {}", parts[index].name.text);
            Button::new("Follow", onclick)
                .class("link")
                .named(name)
                .html()
        });
        html! {
            <li>
                <button type="button" class={classes!("quiet", self.changed.contains(&index).then_some("changed"))}
                    aria-pressed={self.pressed(index)} onclick={self.onclick(index)}><span>{with_code(&self.sentence(index))}</span></button>
                {follow}
            </li>
        }
    }
}
