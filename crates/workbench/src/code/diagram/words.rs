//! The diagram in words, for screen readers and the keyboard.

use gridstep_c::map::{Area, AreaKind, Content, FREED, MemoryMap, Name, Target};
use gridstep_text::{counted, grouped};

/// What is written above a block. Only the first of a structure gives its type.
pub(super) fn caption(area: &Area, is_first: bool) -> String {
    match area.kind {
        AreaKind::Lost => "lost".to_owned(),
        AreaKind::Other => area.title.clone(),
        AreaKind::Heap if is_first => area.title.clone(),
        _ => String::new(),
    }
}

/// The headings of the two columns. The second is empty while its column is.
pub fn columns(map: &MemoryMap) -> [&'static str; 2] {
    let has = |kinds: &[AreaKind]| map.areas.iter().any(|area| kinds.contains(&area.kind));
    let is_freed = |area: &Area| area.kind == AreaKind::Gone && area.title == FREED;
    let has_heap = has(&[AreaKind::Heap, AreaKind::Lost]) || map.areas.iter().any(is_freed);
    let has_others = (map.areas.iter())
        .any(|it| matches!(it.kind, AreaKind::Other | AreaKind::Gone) && !is_freed(it));
    [
        if has(&[AreaKind::Globals]) {
            "Variables"
        } else {
            "Stack"
        },
        match (has_heap, has_others) {
            (true, true) => "Heap and elsewhere",
            (true, false) => "Heap",
            (false, true) => "Elsewhere",
            (false, false) => "",
        },
    ]
}

fn written(name: &Name) -> String {
    match name.function().filter(|function| !function.is_empty()) {
        Some(function) => format!("`{}` in {function}", name.text),
        None => format!("`{}`", name.text),
    }
}

/// The sentence that introduces a call or a block.
pub fn heading(map: &MemoryMap, area: &Area) -> String {
    let Area { title, origin, .. } = area;
    let name = written(&map.parts[area.whole].name);
    match area.kind {
        AreaKind::Globals => title.clone(),
        AreaKind::InnermostCall | AreaKind::OuterCall if origin.is_empty() => title.clone(),
        AreaKind::InnermostCall | AreaKind::OuterCall => format!("{title}, at {origin}"),
        AreaKind::Heap => format!("{name}: {title}, {origin}"),
        AreaKind::Lost => format!("{name}, which is lost: {title}, {origin}"),
        AreaKind::Gone | AreaKind::Other => format!("{name}: {origin}"),
    }
}

/// What a part holds, such as "`head->value` is 3".
pub fn value(map: &MemoryMap, index: usize) -> String {
    let part = &map.parts[index];
    let name = written(&part.name);
    match &part.content {
        Content::Unset => format!("{name} was never set"),
        Content::Value(text)
        | Content::Items {
            string: Some(text), ..
        } => format!("{name} is {text}"),
        Content::Members(_) | Content::Items { .. } => name,
        Content::Folded(text, _) if text == "NULL" => {
            format!("Items {} are NULL, from {name} on", part.label)
        }
        Content::Folded(..) => format!("More, from {name} on"),
        Content::Nothing if map.areas[part.area].kind == AreaKind::Gone => {
            heading(map, &map.areas[part.area])
        }
        Content::Nothing => format!("{name} is past the end"),
        Content::Pointer(pointer) => match &pointer.target {
            Target::Unset => format!("{name} was never set"),
            Target::Null => format!("{name} is NULL"),
            Target::Named(text) => format!("{name} is {text}"),
            Target::Invalid(text) => format!("{name} is not valid: {text}"),
            Target::Folded(_) => format!("{name} points to more"),
            &Target::Part(target) => format!("{name} {}", pointing(map, index, target)),
        },
    }
}

fn pointing(map: &MemoryMap, pointer: usize, target: usize) -> String {
    let (own, part) = (&map.parts[pointer].name, &map.parts[target]);
    let area = &map.areas[part.area];
    let whole = &map.parts[area.whole];
    let is_start = target == area.whole || whole.children().first() == Some(&target);
    // To say that `p` points to `*p` would tell nothing.
    let name = &whole.name.text;
    let is_named_after = whole.name.function() == own.function()
        && ([name.strip_prefix('*'), Some(name)].contains(&Some(&own.text))
            || name.ends_with(&format!(" *){})", own.text)));
    match area.kind {
        AreaKind::Gone => format!("dangles: it points to {}", area.origin),
        _ if part.content == Content::Nothing => "points just past the end of its array".to_owned(),
        AreaKind::Other if is_named_after && is_start => format!("points to {}", area.origin),
        AreaKind::Heap | AreaKind::Lost if is_named_after => match is_start {
            true => format!("points to a block of type {}", area.title),
            false => format!(
                "points to item {} of a block of type {}",
                part.label, area.title
            ),
        },
        _ => format!("points to {}", written(&part.name)),
    }
}

/// All that is known of the part that a person has chosen.
pub fn details(map: &MemoryMap, index: usize) -> String {
    let (part, mut text) = (&map.parts[index], value(map, index) + ".");
    let area = &map.areas[part.area];
    if !part.type_name.is_empty() {
        text += &format!(" Its type is `{}`.", part.type_name);
    }
    if matches!(area.kind, AreaKind::Heap | AreaKind::Lost) {
        text += &format!(" It is in a block of {}.", area.origin);
    }
    text
}

/// The parts of an area that get a sentence each. A string gets one for all its letters.
pub fn listed_parts(map: &MemoryMap, area: &Area) -> Vec<usize> {
    let (mut listed, mut waiting) = (Vec::new(), vec![area.whole]);
    while let Some(part) = waiting.pop() {
        match &map.parts[part].content {
            Content::Members(inner)
            | Content::Items {
                items: inner,
                string: None,
                ..
            } => waiting.extend(inner.iter().rev()),
            _ if area.kind == AreaKind::Gone => {}
            _ => listed.push(part),
        }
    }
    listed
}

pub fn calls_left_out(map: &MemoryMap) -> String {
    counted(map.calls_left_out, "more call")
}

pub fn blocks_left_out(map: &MemoryMap) -> String {
    counted(map.blocks_left_out, "more block")
}

pub fn lost_blocks(map: &MemoryMap) -> Option<String> {
    match map.lost_blocks {
        0 => None,
        1 => Some("1 block is lost: no variable leads to it, so it cannot be freed.".to_owned()),
        count => Some(format!(
            "{} blocks are lost: no variable leads to them, so they cannot be freed.",
            grouped(count as u64)
        )),
    }
}
