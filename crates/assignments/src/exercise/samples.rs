//! The first visible cases, as the brief shows them.

use gridstep_judge::lc3::Setting;

use super::Exercise;
use super::part::{OwnCase, OwnPart};
use super::strings::{CUT, in_words};

const MOST_SAMPLES: usize = 3;
/// A case with a longer text would bury the brief, and one that was cut short would mislead.
const MOST_LINES: usize = 30;
const MOST_BYTES: usize = 1_500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub heading: String,
    /// What the program is given, and then what it must give.
    pub texts: Vec<Shown>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub caption: String,
    pub text: String,
}

impl Exercise {
    /// Each part's first case is preferred to any part's second. They come in the file's order.
    pub fn samples(&self) -> Vec<Sample> {
        let mut found = Vec::new();
        for part in &self.0.parts {
            let visible =
                (part.cases.iter()).filter(|case| !case.is_hidden && part.is_answered(case));
            let short = visible
                .map(|case| texts(part, case))
                .filter(|all| all.iter().all(Shown::is_short));
            found.extend(
                short
                    .take(MOST_SAMPLES)
                    .enumerate()
                    .map(|(rank, texts)| (rank, part, texts)),
            );
        }
        found.sort_by_key(|&(rank, ..)| rank);
        found.truncate(MOST_SAMPLES);
        found.sort_by_key(|(_, part, _)| part.index);
        let sample = |(number, (_, part, texts)): (usize, (_, &OwnPart, _))| Sample {
            heading: match self.0.parts.len() == 1 && self.0.base.is_none() {
                true => format!("Sample {number}"),
                false => format!("Sample {number}: {}", part.name),
            },
            texts,
        };
        (1..).zip(found).map(sample).collect()
    }
}

impl Shown {
    fn is_short(&self) -> bool {
        !self.text.contains(CUT)
            && self.text.len() <= MOST_BYTES
            && self.text.lines().count() <= MOST_LINES
    }
}

fn texts(part: &OwnPart, case: &OwnCase) -> Vec<Shown> {
    let mut texts = Vec::new();
    let mut show = |caption: &str, text: Option<String>| {
        let caption = caption.into();
        texts.extend(text.map(|text| Shown { caption, text }));
    };
    let moment = |word: &str| match &part.call {
        Some(label) => format!("{word} the call of {label}"),
        None => format!("{word} the run"),
    };
    show(&moment("Before"), settings(&case.set));
    show("Code", case.c.code.as_ref().map(|code| code.text.clone()));
    show("Arguments", case.c.command_line());
    for file in &case.c.files {
        show(&format!("The file {}", file.name), Some(file.whole()));
    }
    show(
        "Input",
        (!case.input.is_empty()).then(|| case.input.clone()),
    );
    show("Output", case.output.clone());
    show(
        "A pattern that the output matches",
        case.matches.as_ref().map(|own| own.as_str().into()),
    );
    for file in &case.c.writes {
        show(
            &format!("The file {} afterwards", file.name),
            Some(file.whole()),
        );
    }
    show("Exit status", case.c.exit.map(|status| status.to_string()));
    show(&moment("After"), settings(&case.expect));
    texts
}

fn settings(all: &[Setting]) -> Option<String> {
    let line = |setting: &Setting| format!("{} = {}\n", setting.target.name(0), in_words(setting));
    (!all.is_empty()).then(|| all.iter().map(line).collect())
}
