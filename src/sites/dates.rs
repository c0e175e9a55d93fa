//! Reads a date and time however a site, a spreadsheet or a person spells it.

use anyhow::{Context, Result};
use jiff::{
    civil::{Date, DateTime, Time},
    fmt::strtime::BrokenDownTime,
    tz::{Offset, TimeZone},
};

const YEAR_FIRST: [&str; 3] = ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"];
/// Wherever dates have dots, the day comes first.
const YEAR_LAST: [&str; 6] = ["%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d-%b-%Y", "%d.%m.%Y"];
const MONTH_FIRST: [&str; 2] = ["%m/%d/%Y", "%m-%d-%Y"];
const DAY_FIRST: [&str; 2] = ["%d/%m/%Y", "%d-%m-%Y"];
/// Brightspace writes a time without its colon.
const TIMES: [&str; 8] =
    ["%I:%M:%S %p", "%I:%M %p", "%I.%M %p", "%I %p", "%I%M %p", "%H:%M:%S%.f", "%H:%M", "%H%M"];
/// Hours ahead of UTC. Names with several meanings in common use, such as IST, are left out.
#[rustfmt::skip]
const ZONES: [(&str, i8); 17] = [
    ("est", -5), ("edt", -4), ("cst", -6), ("cdt", -5), ("mst", -7), ("mdt", -6), ("pst", -8), ("pdt", -7),
    ("akst", -9), ("akdt", -8), ("hst", -10), ("bst", 1), ("cet", 1), ("cest", 2), ("eet", 2), ("aest", 10),
    ("aedt", 11),
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// The course's wall clock.
#[derive(Clone)]
pub struct Clock {
    /// `None` if the course has not said. This machine's zone is then used.
    zone: Option<TimeZone>,
    /// Whether `3/12/2027` may be in March, and whether it may be in December.
    month_first: bool,
    day_first: bool,
}

/// The parts of a written time. An ambiguous one has a date for each way to read it.
struct Written {
    dates: Vec<Date>,
    time: Option<Time>,
    zone: Zone,
}

enum Zone {
    None,
    Offset(Offset),
    /// Such as `EST`.
    Named(Offset),
}

impl Clock {
    /// With an empty `zone`, the course's is the one that its deadline names, or else this machine's.
    pub fn new(zone: &str, due: &str) -> Result<Clock> {
        let mut clock = Clock { zone: None, month_first: true, day_first: true };
        if !zone.is_empty() {
            clock.zone = Some(TimeZone::get(zone).ok().with_context(|| {
                format!(
                    "late.time_zone: \"{zone}\" is not a time zone; write one such as \"America/New_York\""
                )
            })?);
        } else if let Some(Written { zone: Zone::Named(offset), .. }) = clock.parse(due) {
            clock.zone = Some(TimeZone::fixed(offset));
        }
        Ok(clock)
    }

    /// The clock for one column, in which a date that has only one reading settles the others.
    pub fn for_column<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Clock {
        let by_month = Clock { month_first: true, day_first: false, ..self.clone() };
        let by_day = Clock { month_first: false, day_first: true, ..self.clone() };
        let (mut needs_month, mut needs_day) = (false, false);
        for cell in cells {
            let (month, day) = (by_month.parse(cell).is_some(), by_day.parse(cell).is_some());
            needs_month |= month && !day;
            needs_day |= day && !month;
        }
        match (needs_month, needs_day) {
            (true, false) => by_month,
            (false, true) => by_day,
            _ => self.clone(),
        }
    }

    /// When something was handed in. A date alone is read in the student's favour.
    pub fn moment(&self, text: &str) -> Result<DateTime, String> {
        self.read(text, Time::MIN)
    }

    /// A deadline. A date alone means the end of that day.
    pub fn deadline(&self, text: &str) -> Result<DateTime, String> {
        self.read(text, jiff::civil::time(23, 59, 0, 0))
    }

    fn read(&self, text: &str, default: Time) -> Result<DateTime, String> {
        let unknown = || format!("\"{text}\" is not a date; write it as 2027-03-02 23:59");
        let written = self.parse(text).ok_or_else(unknown)?;
        if let [one, other] = written.dates[..] {
            return Err(format!("\"{text}\" could be {one} or {other}; write it in that form"));
        }
        let local = written.dates[0].to_datetime(written.time.unwrap_or(default));
        let offset = match written.zone {
            Zone::None => return Ok(local),
            // A form or a spreadsheet names its owner's zone, which this machine need not be in.
            Zone::Named(_) if self.zone.is_none() => return Ok(local),
            Zone::Named(offset) | Zone::Offset(offset) => offset,
        };
        let instant = offset.to_timestamp(local).map_err(|_| unknown())?;
        Ok(self.zone.clone().unwrap_or_else(TimeZone::system).to_datetime(instant))
    }

    fn parse(&self, text: &str) -> Option<Written> {
        let text = tidied(text);
        let mut formats = YEAR_LAST.to_vec();
        if self.month_first {
            formats.extend(MONTH_FIRST);
        }
        if self.day_first {
            formats.extend(DAY_FIRST);
        }
        if text.bytes().take(4).all(|byte| byte.is_ascii_digit()) {
            formats = YEAR_FIRST.to_vec();
        }
        let mut readings: Vec<(Date, &str)> =
            formats.iter().filter_map(|format| date(format, &text)).collect();
        readings.dedup();
        let rest = readings.first()?.1.trim_start_matches([' ', 't']);
        let dates = readings.iter().map(|(date, _)| *date).collect();
        if rest.is_empty() {
            return Some(Written { dates, time: None, zone: Zone::None });
        }
        let (time, zone) = TIMES.iter().find_map(|format| time(format, rest))?;
        Some(Written { dates, time: Some(time), zone })
    }
}

/// In lower case, and without commas, the weekday, and the ending of `14th`.
fn tidied(text: &str) -> String {
    let text = text.to_lowercase().replace("a.m.", "am").replace("p.m.", "pm").replace(',', " ");
    let mut words = Vec::new();
    for word in text.split_whitespace() {
        let is_weekday = word.len() >= 3 && WEEKDAYS.iter().any(|day| day.starts_with(word));
        let letters = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &word[..word.len() - letters.len()];
        match letters {
            _ if is_weekday => {}
            "at" | "of" => {}
            "st" | "nd" | "rd" | "th" => words.push(digits.to_owned()),
            "sept" | "sept." => words.push("sep".into()),
            "" | "am" | "pm" if digits.len() == 3 => words.push(format!("0{word}")),
            _ if digits.is_empty() => words.push(word.trim_end_matches('.').into()),
            _ => words.push(word.into()),
        }
    }
    words.join(" ")
}

/// The date that `text` starts with, and what follows it.
fn date<'a>(format: &str, text: &'a str) -> Option<(Date, &'a str)> {
    let (parsed, length) = BrokenDownTime::parse_prefix(format, text).ok()?;
    let year = match parsed.year()? {
        year @ 0..100 => year + 2000,
        year @ 1000.. => year,
        _ => return None,
    };
    let rest = text.get(length..)?;
    // `%Y` would take the `21` of `Mar 14 21:14`.
    if !rest.is_empty() && !rest.starts_with([' ', 't']) {
        return None;
    }
    Some((Date::new(year, parsed.month()?, parsed.day()?).ok()?, rest))
}

fn time(format: &str, text: &str) -> Option<(Time, Zone)> {
    // Without this, the hour alone in `21` or `9` could be read as an hour and a minute.
    if format.starts_with("%H%M") && !text.bytes().chain([b' ']).take(4).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (parsed, length) = BrokenDownTime::parse_prefix(format, text).ok()?;
    let to_the_second = parsed.to_time().ok()?.with().subsec_nanosecond(0).build().ok()?;
    Some((to_the_second, zone(text.get(length..)?.trim())?))
}

/// Nothing, `est`, `z`, `utc`, `-08:00`, `+0100` or `gmt-5`.
fn zone(text: &str) -> Option<Zone> {
    if text.is_empty() {
        return Some(Zone::None);
    }
    if let Some((_, hours)) = ZONES.iter().find(|(name, _)| *name == text) {
        return Some(Zone::Named(jiff::tz::offset(*hours)));
    }
    let rest = ["utc", "gmt", "z"].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    let offset = match rest.len() {
        0 => Offset::UTC,
        1..=3 if rest.starts_with(['+', '-']) => Offset::from_hours(rest.parse().ok()?).ok()?,
        _ => BrokenDownTime::parse("%z", rest.replace(':', "")).ok()?.offset()?,
    };
    Some(Zone::Offset(offset))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock() -> Clock {
        Clock::new("", "2027-03-02 23:59 EST").unwrap()
    }

    #[test]
    fn every_spelling_gives_the_same_time() {
        for text in [
            "2027-03-14 21:14",
            "2027-03-14T21:14:00",
            "2027/03/14 9:14:00 PM",
            "Mar 14, 2027 914 PM",
            "March 14th, 2027 at 9:14pm",
            "Sunday, 14 March 2027, 9:14\u{202f}PM",
            "3/14/2027 9:14:00 PM EST",
            "3/14/2027 6:14:00 PM PST",
            "14 March, 2027 2114",
            "14-Mar-27 21:14",
            "3/14/2027 21:14",
            "14/3/27 9.14 p.m.",
            "14.03.2027 21:14",
            "2027-03-15T02:14:00Z",
            "2027-03-14 18:14:00.123456000 -08:00",
            "2027-03-15T03:14:00+01:00",
            "2027/03/14 9:14:00 PM GMT-5",
        ] {
            assert_eq!(clock().moment(text), Ok(jiff::civil::datetime(2027, 3, 14, 21, 14, 0, 0)), "{text}");
        }
    }

    #[test]
    fn noon_and_midnight() {
        assert_eq!(clock().moment("Mar 2, 2027 1205 AM").unwrap().hour(), 0);
        assert_eq!(clock().moment("Mar 2, 2027 1205 PM").unwrap().hour(), 12);
        assert_eq!(clock().deadline("2027-03-02").unwrap().to_string(), "2027-03-02T23:59:00");
    }

    #[test]
    fn a_column_settles_the_order_of_day_and_month() {
        let read = |cells: &[&str]| clock().for_column(cells.iter().copied()).moment("3/12/2027");
        assert_eq!(read(&["3/12/2027", "3/14/2027"]).unwrap().month(), 3);
        assert_eq!(read(&["3/12/2027", "14/3/2027"]).unwrap().month(), 12);
        assert!(read(&["3/14/2027", "14/3/2027"]).is_err());
        assert!(read(&["3/12/2027", "2027-03-14"]).is_err());
    }

    #[test]
    fn never_guesses() {
        assert!(clock().moment("3/2/2027").unwrap_err().contains("2027-03-02 or 2027-02-03"));
        for text in [
            "",
            "pm",
            "soon",
            "Mar 14 21:14",
            "2027-03-02 21",
            "46448",
            "2027-02-30",
            "2027-03-02 25:00",
            "é:é am",
            "1 2 3 +99999",
        ] {
            assert!(clock().moment(text).is_err(), "{text}");
        }
    }
}
