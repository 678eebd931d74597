//! The small parts of messages: capitals, counts, and other people's text.

/// The text with a capital first letter. Messages are in English, so only A to Z count.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).collect()
}

/// The words with a capital and a full stop, unless they already end in `.`, `?` or `!`.
pub fn sentence(words: &str) -> String {
    let is_finished = words.is_empty() || words.ends_with(['.', '?', '!']);
    capitalised(words) + if is_finished { "" } else { "." }
}

/// A number with commas between its thousands: `1,234`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 move`, `1,200 moves`. The noun's plural must be the noun and `s`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(count as u64))
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// As [`listed`], with any items past the `most` only counted: "a, b and 3 more".
pub fn listed_up_to(most: usize, items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items = items.into_iter();
    let mut named = Vec::from_iter(items.by_ref().take(most).map(|item| item.to_string()));
    let more = items.count();
    named.extend((more > 0).then(|| format!("{more} more")));
    listed(named)
}

/// Someone's text as a message shows it: in backticks, short, on one line, and with invisible
/// characters named.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 48;
    let mut quoted = String::from('`');
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == LONGEST => {
                quoted.push('…');
                break;
            }
            '\t' => quoted.push(' '),
            '\0'..='\x1F'
            | '\x7F'..='\u{9F}'
            | '\u{200B}'..='\u{200F}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}'
            | '\u{FEFF}' => quoted += &format!("<U+{:04X}>", u32::from(character)),
            _ => quoted.push(character),
        }
    }
    quoted + "`"
}

/// The text with each character that could steer a terminal or reorder a line written as its code,
/// such as `<U+001B>`. Tabs and line ends stay.
pub fn printable(text: &str) -> String {
    escape_controls(text, |code| format!("<U+{code:04X}>"))
}

/// JSON with the same characters as escapes, such as `\u007f`, which leaves its values unchanged.
pub fn printable_json(json: &str) -> String {
    escape_controls(json, |code| format!("\\u{code:04x}"))
}

fn escape_controls(text: &str, escape: fn(u32) -> String) -> String {
    let mut shown = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        let is_layout = matches!(character, '\t' | '\n') || text[offset..].starts_with("\r\n");
        let reorders = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if (character.is_control() && !is_layout) || reorders {
            shown += &escape(character.into());
        } else {
            shown.push(character);
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_ends_once() {
        assert_eq!(sentence("it is `x`"), "It is `x`.");
        assert_eq!(sentence("élan.c is empty"), "élan.c is empty.");
        for finished in ["Done.", "Did you mean `A`?", "Home!", ""] {
            assert_eq!(sentence(finished), finished);
        }
    }

    #[test]
    fn counts_are_grouped_and_plural() {
        assert_eq!(grouped(1_002_034), "1,002,034");
        let moves = [0, 1, 1200].map(|count| counted(count, "move"));
        assert_eq!(moves, ["0 moves", "1 move", "1,200 moves"]);
    }

    #[test]
    fn controls_are_shown_by_their_codes() {
        assert_eq!(
            printable("é\t\x1B[2J\r\x7F\u{9B}\u{202E}\n"),
            "é\t<U+001B>[2J<U+000D><U+007F><U+009B><U+202E>\n"
        );
        assert_eq!(printable("a,b\r\n"), "a,b\r\n");
        assert_eq!(printable_json("[\"\x7F\"]\n"), "[\"\\u007f\"]\n");
    }
}
