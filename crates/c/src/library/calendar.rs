//! Dates, in a time zone that is always UTC.

use super::Argument::{Long, Pointer};
use super::call::{CallResult, LibraryCall, NULL, advance};
use super::directive::number;
use super::errno::Errno;
use super::streams::Reader;

/// The `int`s of a `struct tm`, in order.
#[derive(Clone, Copy)]
enum Member {
    Second,
    Minute,
    Hour,
    Day,
    Month,
    Year,
    Weekday,
    DayOfYear,
    IsSummer,
}

use Member::{Day, DayOfYear, Hour, IsSummer, Minute, Month, Second, Weekday, Year};

const DATE_SIZE: usize = 56;
const ZONE_OFFSET: usize = 48;
const FIRST_YEAR: i64 = 1900;
const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;
const WEEKDAYS: &str = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
const MONTHS: &str =
    "January February March April May June July August September October November December";

/// The days from 1970 to the start of a month, which is counted from 0 and may be out of range.
fn days_before(year: i64, month: i64) -> i64 {
    // In a year that starts in March, the leap day comes last.
    let months = year * 12 + month - 2;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 - 719_468
}

fn days_in(year: i64) -> i64 {
    days_before(year + 1, 0) - days_before(year, 0)
}

/// `None` if the year does not fit in an `int`.
fn members(time: i64) -> Option<[i32; 9]> {
    let (days, seconds) = (
        time.div_euclid(SECONDS_IN_A_DAY),
        time.rem_euclid(SECONDS_IN_A_DAY),
    );
    // 400 years are 146,097 days, so this is at most a few months late.
    let mut months = days * 4800 / 146_097 + 2;
    while days_before(1970, months) > days {
        months -= 1;
    }
    let (year, month) = (1970 + months.div_euclid(12), months.rem_euclid(12));
    i32::try_from(year - FIRST_YEAR).ok()?;
    let members = [
        seconds % 60,
        seconds / 60 % 60,
        seconds / 3600,
        days - days_before(year, month) + 1,
        month,
        year - FIRST_YEAR,
        (days + 4).rem_euclid(7),
        days - days_before(year, 0),
        0,
    ];
    Some(members.map(|member| member as i32))
}

/// A `struct tm` in memory. A member is read only when it is needed, as the others may be unset.
struct Date<'a, 'b> {
    call: &'a mut LibraryCall<'b>,
    address: u64,
}

/// What a conversion of `strftime` gives.
enum Piece {
    Text(String),
    /// With its usual width and padding.
    Number(i64, usize, u8),
}

impl Date<'_, '_> {
    fn get(&mut self, member: Member) -> CallResult<i64> {
        self.call.readable(self.address, 1)?;
        let bytes = self
            .call
            .load(advance(self.address, 4 * member as usize), 4)?;
        Ok(bytes.try_into().map_or(0, i32::from_le_bytes).into())
    }

    fn year(&mut self) -> CallResult<i64> {
        Ok(self.get(Year)? + FIRST_YEAR)
    }

    fn time(&mut self) -> CallResult<i64> {
        let days = days_before(self.year()?, self.get(Month)?) + self.get(Day)? - 1;
        let hours = days * 24 + self.get(Hour)? - i64::from(self.get(IsSummer)? > 0);
        Ok((hours * 60 + self.get(Minute)?) * 60 + self.get(Second)?)
    }

    /// Sets every member, and says whether the time has a date.
    fn set(&mut self, time: i64, zone: &'static str) -> CallResult<bool> {
        let Some(members) = members(time) else {
            return self.call.fail(Errno::Overflow, false);
        };
        let name = self.call.static_object(zone, zone.len() + 1);
        self.call.store_string(name, zone.into())?;
        let mut bytes = members.map(i32::to_le_bytes).concat();
        bytes.resize(ZONE_OFFSET, 0);
        bytes.extend(name.to_le_bytes());
        self.call.store(self.address, &bytes)?;
        Ok(true)
    }

    /// The year and the week by ISO 8601, where a week belongs to the year of its Thursday.
    fn iso_week(&mut self) -> CallResult<(i64, i64)> {
        let year = self.year()?;
        let thursday = self.get(DayOfYear)? - (self.get(Weekday)? + 6) % 7 + 3;
        let (year, day) = match thursday {
            ..0 => (year - 1, thursday + days_in(year - 1)),
            _ if thursday >= days_in(year) => (year + 1, thursday - days_in(year)),
            _ => (year, thursday),
        };
        Ok((year, day / 7 + 1))
    }

    fn name(&mut self, member: Member, names: &str, length: usize) -> CallResult<Piece> {
        let index = usize::try_from(self.get(member)?).ok();
        let name = index.and_then(|index| names.split(' ').nth(index));
        Ok(Piece::Text(
            name.unwrap_or("?").chars().take(length).collect(),
        ))
    }

    fn composed(&mut self, format: &str) -> CallResult<Piece> {
        let text = self.format(format.as_bytes(), usize::MAX)?;
        Ok(Piece::Text(String::from_utf8_lossy(&text).into_owned()))
    }

    fn piece(&mut self, letter: u8) -> CallResult<Option<Piece>> {
        let two = |number| Piece::Number(number, 2, b'0');
        let plain = |number| Piece::Number(number, 1, b'0');
        let text = |text: &str| Piece::Text(text.to_owned());
        Ok(Some(match letter {
            b'a' => self.name(Weekday, WEEKDAYS, 3)?,
            b'A' => self.name(Weekday, WEEKDAYS, usize::MAX)?,
            b'b' | b'h' => self.name(Month, MONTHS, 3)?,
            b'B' => self.name(Month, MONTHS, usize::MAX)?,
            b'c' => self.composed("%a %b %e %T %Y")?,
            b'C' => plain(self.year()?.div_euclid(100)),
            b'd' => two(self.get(Day)?),
            b'D' | b'x' => self.composed("%m/%d/%y")?,
            b'e' => Piece::Number(self.get(Day)?, 2, b' '),
            b'F' => self.composed("%Y-%m-%d")?,
            b'g' => two(self.iso_week()?.0.rem_euclid(100)),
            b'G' => plain(self.iso_week()?.0),
            b'H' => two(self.get(Hour)?),
            b'I' => two((self.get(Hour)? + 11) % 12 + 1),
            b'j' => Piece::Number(self.get(DayOfYear)? + 1, 3, b'0'),
            b'k' => self.composed("%_H")?,
            b'l' => self.composed("%_I")?,
            b'm' => two(self.get(Month)? + 1),
            b'M' => two(self.get(Minute)?),
            b'n' => text("\n"),
            b'p' => text(if self.get(Hour)? < 12 { "AM" } else { "PM" }),
            b'P' => text(if self.get(Hour)? < 12 { "am" } else { "pm" }),
            b'r' => self.composed("%I:%M:%S %p")?,
            b'R' => self.composed("%H:%M")?,
            b's' => plain(self.time()?),
            b'S' => two(self.get(Second)?),
            b't' => text("\t"),
            b'T' | b'X' => self.composed("%H:%M:%S")?,
            b'u' => plain((self.get(Weekday)? + 6) % 7 + 1),
            b'U' => two((self.get(DayOfYear)? + 7 - self.get(Weekday)?) / 7),
            b'V' => two(self.iso_week()?.1),
            b'w' => plain(self.get(Weekday)?),
            b'W' => two((self.get(DayOfYear)? + 7 - (self.get(Weekday)? + 6) % 7) / 7),
            b'y' => two(self.year()?.rem_euclid(100)),
            b'Y' => plain(self.year()?),
            b'z' => text("+0000"),
            b'Z' => match self.call.load_word(advance(self.address, ZONE_OFFSET))? {
                0 => text("UTC"),
                zone => text(&String::from_utf8_lossy(self.call.string_at(zone, 64)?)),
            },
            b'%' => text("%"),
            _ => return Ok(None),
        }))
    }

    /// Stops once the text has `limit` bytes.
    fn format(&mut self, written: &[u8], limit: usize) -> CallResult<Vec<u8>> {
        let (format, mut text) = (&mut Reader::new(written), Vec::new());
        loop {
            text.extend(format.take_while(usize::MAX, |byte| byte != b'%'));
            let start = format.taken;
            if format.take().is_none() || text.len() >= limit {
                return Ok(text);
            }
            let flags = format.take_while(usize::MAX, |byte| b"_-0^".contains(&byte));
            let width = number(format).unwrap_or(0).min(limit);
            format.take_if(|byte| b"EO".contains(&byte));
            let flag = flags.iter().rfind(|&&flag| flag != b'^');
            let (mut body, width, usual) = match self.piece(format.take().unwrap_or(0))? {
                Some(Piece::Text(body)) => (body, width, b' '),
                Some(Piece::Number(value, ..)) if flag == Some(&b'-') => {
                    (value.to_string(), width, b' ')
                }
                Some(Piece::Number(value, least, usual)) => {
                    (value.to_string(), width.max(least), usual)
                }
                None => {
                    text.extend(&written[start..format.taken]);
                    continue;
                }
            };
            if flags.contains(&b'^') {
                body.make_ascii_uppercase();
            }
            let padding = match flag {
                Some(b'0') => b'0',
                Some(_) => b' ',
                None => usual,
            };
            text.resize(text.len() + width.saturating_sub(body.len()), padding);
            text.extend(body.bytes());
        }
    }

    fn line(&mut self) -> CallResult {
        let line = self.format(b"%c\n", usize::MAX)?;
        let address = self.call.static_object("the text from asctime", 128);
        self.call.store_string(address, line)?;
        Ok(Pointer(address))
    }
}

/// Fills the program's own struct, or else the one that these functions share.
pub(super) fn split(call: &mut LibraryCall, own: Option<u64>, zone: &'static str) -> CallResult {
    let time = call.load_word(call.pointer(0))? as i64;
    let address = own.unwrap_or_else(|| call.static_object("the date from localtime", DATE_SIZE));
    let has_date = Date { call, address }.set(time, zone)?;
    Ok(if has_date { Pointer(address) } else { NULL })
}

pub(super) fn mktime(call: &mut LibraryCall) -> CallResult {
    let mut date = Date {
        address: call.pointer(0),
        call,
    };
    let time = date.time()?;
    Ok(Long(if date.set(time, "UTC")? { time } else { -1 }))
}

pub(super) fn asctime(call: &mut LibraryCall) -> CallResult {
    match call.pointer(0) {
        0 => call.fail(Errno::Invalid, NULL),
        address => Date { call, address }.line(),
    }
}

pub(super) fn ctime(call: &mut LibraryCall) -> CallResult {
    match split(call, None, "UTC")?.bits() {
        0 => Ok(NULL),
        address => Date { call, address }.line(),
    }
}

pub(super) fn strftime(call: &mut LibraryCall) -> CallResult {
    let (buffer, size, format) = (call.pointer(0), call.limit(1), call.string(2)?);
    let limit = size.min(call.host.room(buffer).unwrap_or(0) + 1);
    let text = Date {
        address: call.pointer(3),
        call,
    }
    .format(&format, limit)?;
    let length = text.len();
    if length >= size {
        return Ok(Long(0));
    }
    call.store_string(buffer, text)?;
    Ok(Long(length as i64))
}
