//! A brief's Markdown as plain data. No tag, link or image of the author's reaches a caller as
//! anything but text.

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Heading(Vec<Span>),
    Paragraph(Vec<Span>),
    /// An item of a list. `depth` is 0 for the outermost list, and `number` is `None` for a bullet.
    Item {
        depth: usize,
        number: Option<u64>,
        spans: Vec<Span>,
    },
    /// Lines to show as they are.
    Code(String),
}

/// A stretch of text in one style.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub is_emphasised: bool,
    pub is_strong: bool,
    pub is_code: bool,
}

pub(super) fn blocks(markdown: &str) -> Vec<Block> {
    let mut reader = Reader::default();
    Parser::new(markdown).for_each(|event| reader.take(event));
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// Whether the last block takes more text.
    is_open: bool,
    /// The next number of each list that has begun and not ended.
    lists: Vec<Option<u64>>,
    /// The address to write out after each link that has begun and not ended.
    addresses: Vec<String>,
    emphasis_depth: usize,
    strong_depth: usize,
}

impl Reader {
    fn take(&mut self, event: Event) {
        match event {
            Event::Start(Tag::Heading { .. }) => self.open(Block::Heading(Vec::new())),
            Event::Start(Tag::CodeBlock(_)) => self.open(Block::Code(String::new())),
            Event::Start(Tag::List(first)) => self.lists.push(first),
            Event::Start(Tag::Item) => {
                let next = self.lists.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| std::mem::replace(next, *next + 1));
                self.open(Block::Item {
                    depth: self.lists.len().saturating_sub(1),
                    number,
                    spans: Vec::new(),
                });
            }
            Event::Start(Tag::Emphasis) => self.emphasis_depth += 1,
            Event::Start(Tag::Strong) => self.strong_depth += 1,
            Event::Start(
                Tag::Link {
                    link_type,
                    dest_url,
                    ..
                }
                | Tag::Image {
                    link_type,
                    dest_url,
                    ..
                },
            ) => self.addresses.push(match link_type {
                LinkType::Autolink | LinkType::Email => String::new(),
                _ => format!(" ({dest_url})"),
            }),
            Event::End(TagEnd::Emphasis) => self.emphasis_depth -= 1,
            Event::End(TagEnd::Strong) => self.strong_depth -= 1,
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let address = self.addresses.pop().unwrap_or_default();
                self.add(&address, false);
            }
            Event::End(TagEnd::List(_)) => self.lists.truncate(self.lists.len() - 1),
            Event::End(_) => self.is_open = false,
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.add(&text, false)
            }
            Event::Code(text) => self.add(&text, true),
            Event::SoftBreak | Event::HardBreak => self.add(" ", false),
            _ => {}
        }
    }

    fn open(&mut self, block: Block) {
        self.blocks.push(block);
        self.is_open = true;
    }

    fn add(&mut self, text: &str, is_code: bool) {
        if !self.is_open {
            self.open(Block::Paragraph(Vec::new()));
        }
        let span = Span {
            text: text.into(),
            is_emphasised: self.emphasis_depth > 0,
            is_strong: self.strong_depth > 0,
            is_code,
        };
        let style = |span: &Span| (span.is_emphasised, span.is_strong, span.is_code);
        match self.blocks.last_mut() {
            Some(Block::Code(lines)) => *lines += text,
            Some(Block::Heading(spans) | Block::Paragraph(spans) | Block::Item { spans, .. }) => {
                match spans.last_mut().filter(|last| style(last) == style(&span)) {
                    Some(last) => last.text += text,
                    None => spans.push(span),
                }
            }
            None => {}
        }
    }
}
