//! The names that course systems give to what a student sent.

use serde::{Deserialize, Serialize};

use crate::Attempt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    GitHubClassroom,
}

/// What the name of a file or folder says about who sent it, and when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sender {
    pub system: System,
    pub id: String,
    pub name: String,
    pub attempt: Attempt,
}

impl System {
    pub fn name(self) -> &'static str {
        match self {
            System::Canvas => "Canvas",
            System::Moodle => "Moodle",
            System::Blackboard => "Blackboard",
            System::Brightspace => "Brightspace",
            System::Gradescope => "Gradescope",
            System::GitHubClassroom => "GitHub Classroom",
        }
    }
}

impl Sender {
    pub fn new(system: System, id: &str, name: &str) -> Sender {
        Sender {
            system,
            id: id.into(),
            name: name.trim().into(),
            attempt: Attempt::default(),
        }
    }

    /// Reads the names that nobody would give a file by chance.
    pub fn named_in(name: &str) -> Option<Sender> {
        (moodle(name).or_else(|| blackboard(name))).or_else(|| brightspace(name))
    }
}

/// `doejane_LATE_123_456_Program4-1.asm`, `doejane_123_text.html` or `LATE_anon_Xk3bQ_456_a.asm`.
pub(super) fn canvas(name: &str) -> Option<Sender> {
    let is_late = |word: &str| word.eq_ignore_ascii_case("late");
    let mut words: Vec<&str> = name.split('_').collect();
    if matches!(words[..], [late, "anon", ..] if is_late(late)) {
        words.swap(0, 1);
    }
    let is_id = |index: usize| {
        let (before, word) = (&words[..index], words[index]);
        let is_anonymous = before[0] == "anon" && before[1..].iter().all(|word| is_late(word));
        is_number(word)
            || is_anonymous && word.len() == 5 && word.bytes().all(|c| c.is_ascii_alphanumeric())
    };
    let (id_at, upload) = (1..words.len()).find_map(|index| match words[index..] {
        [_, "text.html" | "link.html"] if is_id(index) => Some((index, 0)),
        [_, upload, _, ..] if is_id(index) => Some((index, upload.parse().ok()?)),
        _ => None,
    })?;
    let is_late = id_at > 1 && is_late(words[id_at - 1]);
    let name = words[..id_at - usize::from(is_late)].join("_");
    let mut sender = Sender::new(System::Canvas, words[id_at], &name);
    (sender.attempt.upload, sender.attempt.is_late) = (upload, is_late);
    Some(sender)
}

/// `Jane Doe_123_assignsubmission_file`.
pub(super) fn moodle(name: &str) -> Option<Sender> {
    let (name, id) = name.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_number(id).then(|| Sender::new(System::Moodle, id, name))
}

/// The name and the number in a path from Moodle.
pub(crate) fn moodle_sender(path: &str) -> Option<(String, String)> {
    let sender = path.split('/').find_map(moodle)?;
    Some((sender.name, sender.id))
}

/// How the name of a file must start for Moodle or Canvas to give it to the sender of this path.
pub(crate) fn return_prefix(path: &str, attempt: &Attempt) -> Option<String> {
    if let Some((name, id)) = moodle_sender(path) {
        return Some(format!("{name}_{id}_assignsubmission_file_"));
    }
    let sender = canvas(path.rsplit('/').next()?)?;
    let (Sender { name, id, .. }, upload) = (sender, attempt.upload);
    (upload > 0).then(|| format!("{name}_{id}_{upload}_"))
}

/// `Program 4_jdoe_attempt_2026-11-02-10-15-30_Program4.asm`. A title and a user name may both hold
/// `_`, so they stay together in the id until the whole class is known.
fn blackboard(name: &str) -> Option<Sender> {
    let parts = BlackboardName::of(name)?;
    let mut sender = Sender::new(System::Blackboard, parts.title_and_user, "");
    sender.attempt.time = parts.time;
    Some(sender)
}

pub(super) struct BlackboardName<'a> {
    title_and_user: &'a str,
    /// "attempt", in the marker's language.
    pub word: &'a str,
    time: String,
    /// `None` for a receipt.
    own: Option<&'a str>,
}

impl<'a> BlackboardName<'a> {
    /// It goes by the time, which is written alike in every language.
    pub fn of(name: &'a str) -> Option<Self> {
        name.match_indices('_').find_map(|(at, _)| {
            let (stamp, rest) = name[at + 1..].split_at_checked("2026-11-02-10-15-30".len())?;
            let numbers = Vec::from_iter(stamp.split('-'));
            let [year, month, day, hour, minute, second] = numbers[..] else {
                return None;
            };
            let (title_and_user, word) = name[..at].rsplit_once('_')?;
            let own = rest.strip_prefix('_');
            let is_translated = title_and_user.contains('_')
                && !word.contains(|c: char| c.is_ascii_digit())
                && (own.is_some() || rest == ".txt");
            let is_blackboards =
                numbers.iter().all(|one| is_number(one)) && (word == "attempt" || is_translated);
            is_blackboards.then(|| BlackboardName {
                title_and_user,
                word,
                time: format!("{year}-{month}-{day} {hour}:{minute}:{second}"),
                own,
            })
        })
    }
}

/// What a student called a file, before a system added its own words, such as the assignment's title.
pub fn name_as_sent(name: &str) -> String {
    own_name(name).1
}

/// The time of the attempt, or nothing where the name does not say, and the [`name_as_sent`].
pub(crate) fn own_name(name: &str) -> (String, String) {
    if let Some(BlackboardName { time, own, .. }) = BlackboardName::of(name) {
        return (time, own.unwrap_or("receipt.txt").into());
    }
    if let Some((sender, (_, own))) = brightspace(name).zip(name.rsplit_once(" - ")) {
        return (sender.attempt.time, own.into());
    }
    let from_moodle = || Some(name.split_once("_assignsubmission_")?.1.split_once('_')?.1);
    let own = (from_moodle().map(String::from)).or_else(|| names_before_canvas(name).pop());
    (String::new(), own.unwrap_or_else(|| name.into()))
}

/// What a file from Canvas may have been called, with the likeliest last. Canvas adds `-1` before a
/// dot in a name that was sent before, but so may a student.
pub(crate) fn names_before_canvas(name: &str) -> Vec<String> {
    let start = canvas(name).map(|sender| format!("_{}_{}_", sender.id, sender.attempt.upload));
    let Some((_, own)) = start.and_then(|start| name.split_once(&start)) else {
        return Vec::new();
    };
    let without_count = own.match_indices('.').filter_map(|(dot, _)| {
        let (stem, count) = own[..dot].rsplit_once('-')?;
        is_number(count).then(|| format!("{stem}{}", &own[dot..]))
    });
    [own.into()].into_iter().chain(without_count).collect()
}

/// The name and user name in a Blackboard receipt, which starts `Name: Jane Doe (jdoe)`.
pub(super) fn receipt(text: &str) -> Option<(&str, &str)> {
    let (_, person) = text.lines().next()?.split_once(':')?;
    let (name, user) = person.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some((name.trim(), user))
}

/// `3970-2557 - Jane Doe - Sep 24, 2026 926 PM`.
pub(super) fn brightspace(name: &str) -> Option<Sender> {
    let pieces: Vec<&str> = name.split(" - ").collect();
    let (id, assignment) = pieces[0].split_once('-')?;
    if !is_number(id) || !is_number(assignment) {
        return None;
    }
    let dated = (2..pieces.len()).find_map(|index| Some((index, sortable_time(pieces[index])?)));
    // A date in another language leaves the attempts in the order of their names.
    let foreign = (2..pieces.len()).find(|&index| may_be_time(pieces[index]));
    let (date_at, time) = dated.or(foreign.map(|index| (index, pieces[index].into())))?;
    let mut sender = Sender::new(System::Brightspace, id, &pieces[1..date_at].join(" - "));
    sender.attempt.time = time;
    Some(sender)
}

/// Whether it has numbers enough for a day, a year and a time, as no course's or file's title does.
fn may_be_time(text: &str) -> bool {
    let numbers = Vec::from_iter(
        text.split(|c: char| !c.is_ascii_digit())
            .filter(|word| is_number(word)),
    );
    numbers.len() >= 3 && numbers.iter().any(|number| number.len() == 4)
}

/// Turns `Sep 24, 2026 926 PM` or `24 September 2026 21:26` into `2026-09-24 21:26`.
fn sortable_time(text: &str) -> Option<String> {
    const MONTHS: [&str; 12] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ];
    let text = (text.to_lowercase().replace([':', '_'], "")).replace(".m", "m");
    let text = text.replace("am", " am").replace("pm", " pm");
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let is_named = |month: &&str| words.iter().any(|word| word.starts_with(month));
    let month = MONTHS.iter().position(is_named)? + 1;
    let mut numbers = words.iter().filter_map(|word| word.parse::<u32>().ok());
    let (day, year, clock) = (numbers.next()?, numbers.next()?, numbers.next()?);
    let hour = match (words.contains(&"am"), words.contains(&"pm")) {
        (false, false) => clock / 100,
        (_, is_afternoon) => clock / 100 % 12 + 12 * u32::from(is_afternoon),
    };
    let minute = clock % 100;
    Some(format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"))
}

/// The longest start of all the names that ends with the separator, and leaves something of each.
pub(super) fn shared_prefix<'a>(names: &[&'a str], separator: char) -> &'a str {
    let first = names.first().copied().unwrap_or_default();
    let prefixes = first.rmatch_indices(separator).map(|(at, _)| &first[..=at]);
    let is_shared =
        |prefix: &&str| (names.iter()).all(|name| name.starts_with(prefix) && name != prefix);
    prefixes.into_iter().find(is_shared).unwrap_or_default()
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
