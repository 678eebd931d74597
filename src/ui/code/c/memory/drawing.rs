//! The diagram as boxes and arrows.

use gridstep_c::map::{AreaKind, Content, More, Target};
use gridstep_workbench::code::diagram::{Arrow, Figure, Piece, Rect, Role, words};
use yew::prelude::*;

use super::View;

fn placed(rect: Rect) -> String {
    let Rect {
        x,
        y,
        width,
        height,
    } = rect;
    format!("left:{x}px;top:{y}px;--width:{width}px;--height:{height}px")
}

impl View<'_> {
    pub(super) fn drawing(&self, scale: f64) -> Html {
        let (diagram, map) = (self.diagram, &self.diagram.map);
        let (width, height) = (diagram.size.x, diagram.size.y);
        let [left, right] = words::columns(map);
        // Figures stay in one order in the page, since one that changed its place there would not glide.
        let mut figures = Vec::from_iter(diagram.figures.iter().enumerate());
        figures.sort_by_key(|&(index, _)| map.areas[index].id);
        html! {
            <div class="diagram" ~style={format!("--width:{width}px;--height:{height}px;--scale:{scale:.3}")}>
                <div>
                    <span class="column" aria-hidden="true">{left}</span>
                    <span class="column" aria-hidden="true"  ~style={format!("left:{}px", diagram.heap_left)}>{right}</span>
                    <div>{for figures.into_iter().map(|(index, figure)| self.figure(index, figure))}</div>
                    if let Some(rect) = diagram.calls_left_out {
                        <div class="left-out" ~style={placed(rect)}>{self.more_button(words::calls_left_out(map), More::Calls)}</div>
                    }
                    // A new key makes the arrows wait for the figures that are on the move.
                    <div><svg key={diagram.moves} aria-hidden="true" width={width.to_string()} height={height.to_string()}>
                        {for diagram.arrows.iter().map(|arrow| self.arrow(arrow))}
                    </svg></div>
                </div>
            </div>
        }
    }

    fn figure(&self, index: usize, figure: &Figure) -> Html {
        let map = &self.diagram.map;
        let area = &map.areas[index];
        let class = match area.kind {
            AreaKind::Globals | AreaKind::OuterCall => "frame",
            AreaKind::InnermostCall => "frame innermost",
            AreaKind::Heap => "heap",
            AreaKind::Lost => "lost",
            AreaKind::Gone => "gone",
            AreaKind::Other => "other",
        };
        let caption = if area.kind.is_frame() {
            &area.title
        } else {
            &figure.caption
        };
        html! {
            <div key={format!("{:?}", area.id)} class={classes!("figure", class)} ~style={placed(figure.rect)}
                role="group" aria-label={words::heading(map, area).replace('`', "")}>
                <b aria-hidden="true">{caption}</b>
                {for figure.pieces.iter().map(|piece| self.piece(piece))}
            </div>
        }
    }

    fn piece(&self, piece: &Piece) -> Html {
        let (part, style) = (&self.diagram.map.parts[piece.part], placed(piece.rect));
        let label = |class| html! { <span {class} ~style={style.clone()} aria-hidden="true">{&piece.text}</span> };
        let shape = match piece.role {
            Role::Name => return label("name"),
            Role::Index => return label("index"),
            Role::Record => return label("record"),
            Role::Array => return html! {},
            Role::Cell => None,
            Role::NamedCell => Some("named"),
            Role::Branch => Some("named branch"),
        };
        let content = match (&part.content, part.pointer().map(|pointer| &pointer.target)) {
            (Content::Folded(..), _) | (_, Some(Target::Folded(_))) => Some("folded"),
            (Content::Unset, _) | (_, Some(Target::Unset)) => Some("unset"),
            (Content::Nothing, _) => Some("nothing"),
            (_, Some(Target::Null)) => Some("null"),
            (_, Some(Target::Invalid(_))) => Some("invalid"),
            _ => None,
        };
        let changed = self.changed.contains(&piece.part).then_some("changed");
        let sentence = self.sentence(piece.part).replace('`', "");
        // The keyboard goes through the text form, which has the same buttons in the order of reading.
        html! {
            <button type="button" tabindex="-1" class={classes!(shape, content, changed)} ~style={style}
                aria-label={sentence.clone()} title={sentence} aria-pressed={self.pressed(piece.part)} onclick={self.onclick(piece.part)}>
                if shape.is_some() {
                    <small>{&part.label}</small>
                }
                <span>{&piece.text}</span>
            </button>
        }
    }

    fn arrow(&self, Arrow { from, route, ring }: &Arrow) -> Html {
        let map = &self.diagram.map;
        let kind_of = |part: usize| map.areas[map.parts[part].area].kind;
        let target = map.parts[*from].target();
        let class = classes!(
            (kind_of(*from) == AreaKind::OuterCall).then_some("outer"),
            (target.map(kind_of) == Some(AreaKind::Gone)).then_some("dangling"),
            self.changed.contains(from).then_some("turned"),
            (self.diagram.chosen() == Some(*from)).then_some("followed"),
        );
        let (start, line) = (route.points[0], AttrValue::from(route.line()));
        html! {
            <g {class}>
                if let Some(ring) = ring {
                    <rect x={ring.x.to_string()} y={ring.y.to_string()} width={ring.width.to_string()} height={ring.height.to_string()} />
                }
                <path class="halo" d={line.clone()} />
                <path class="shaft" d={line} />
                <path d={route.head()} />
                <circle cx={start.x.to_string()} cy={start.y.to_string()} r="3" />
            </g>
        }
    }
}
