//! Reads a date and time however a site, a spreadsheet or a person spells it.

use anyhow::{Context, Result};
use jiff::{
    civil::{Date, DateTime, Time},
    tz::{Offset, TimeZone},
};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const FILLERS: [&str; 9] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday", "at", "of"];

/// The course's wall clock.
pub struct Clock(TimeZone);

impl Clock {
    /// An empty `zone` is this machine's.
    pub fn new(zone: &str) -> Result<Clock> {
        if zone.is_empty() {
            return Ok(Clock(TimeZone::system()));
        }
        let known = TimeZone::get(zone).ok();
        known.map(Clock).with_context(|| {
            format!("late.time_zone: \"{zone}\" is not a time zone; write one such as \"America/New_York\"")
        })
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
        let words = words(text);
        let mut words: Vec<&str> = words.split_whitespace().collect();
        words.retain(|word| !FILLERS.iter().any(|filler| abbreviates(word, filler) || word == filler));
        let offset = words.last().and_then(|word| offset(word));
        words.truncate(words.len() - usize::from(offset.is_some()));

        let half = words.iter().position(|word| matches!(*word, "am" | "pm"));
        let afternoon = half.map(|place| words.remove(place) == "pm");
        let place =
            half.and_then(|place| place.checked_sub(1)).or(words.iter().position(|w| w.contains(':')));
        let time = match place {
            Some(place) => time(words.remove(place), afternoon).ok_or_else(unknown)?,
            None => default,
        };
        let local = match dates(&words.join(" "))[..] {
            [date] => date.to_datetime(time),
            [one, other] => {
                return Err(format!("\"{text}\" could be {one} or {other}; write it in that form"));
            }
            _ => return Err(unknown()),
        };
        match offset {
            Some(offset) => Ok(self.0.to_datetime(offset.to_timestamp(local).map_err(|_| unknown())?)),
            None => Ok(local),
        }
    }
}

/// Lower case, with a space before a time, its `am` or `pm`, and its zone.
fn words(text: &str) -> String {
    let text = text.to_lowercase().replace("a.m.", "am").replace("p.m.", "pm").replace(',', " ");
    let mut spaced = String::new();
    for (place, c) in text.char_indices() {
        let (before, rest) = text.split_at(place);
        let after_digit = before.ends_with(|c: char| c.is_ascii_digit());
        let in_time = spaced.rsplit(' ').next().is_some_and(|word| word.contains(':'));
        match c {
            't' if after_digit && rest[1..].starts_with(|c: char| c.is_ascii_digit()) => spaced.push(' '),
            '+' | '-' | 'z' if in_time => spaced.extend([' ', c]),
            'a' | 'p' if after_digit && rest[1..].starts_with('m') => spaced.extend([' ', c]),
            _ => spaced.push(c),
        }
    }
    spaced
}

fn abbreviates(word: &str, full: &str) -> bool {
    word.len() >= 3 && full.starts_with(word)
}

/// `z`, `utc`, `-08:00`, `+0100`, `gmt-5`.
fn offset(word: &str) -> Option<Offset> {
    let rest = ["utc", "gmt", "z"].iter().find_map(|zone| word.strip_prefix(zone)).unwrap_or(word);
    if rest.is_empty() {
        return Some(Offset::UTC);
    }
    let digits = rest.strip_prefix(['+', '-'])?.replace(':', "");
    let number = i32::from(digits.parse::<u16>().ok()?);
    let minutes = if digits.len() <= 2 { number * 60 } else { number / 100 * 60 + number % 100 };
    Offset::from_seconds(minutes * if rest.starts_with('-') { -60 } else { 60 }).ok()
}

/// `21:14`, `21:14:05.123`, and before `am` or `pm` also `9`, `9.14` and Brightspace's `914`.
fn time(word: &str, afternoon: Option<bool>) -> Option<Time> {
    let parts: Option<Vec<i16>> = word.split([':', '.']).take(3).map(|part| part.parse().ok()).collect();
    let (hour, minute, second) = match parts?[..] {
        [both] if word.len() > 2 => (both / 100, both % 100, 0),
        [hour] => (hour, 0, 0),
        [hour, minute] => (hour, minute, 0),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let hour = match afternoon {
        Some(afternoon) if hour <= 12 => hour % 12 + if afternoon { 12 } else { 0 },
        _ => hour,
    };
    Time::new(hour.try_into().ok()?, minute.try_into().ok()?, second.try_into().ok()?, 0).ok()
}

/// Every date that `text` can mean.
fn dates(text: &str) -> Vec<Date> {
    let parts: Vec<&str> = text.split([' ', '-', '/', '.']).filter(|part| !part.is_empty()).collect();
    let [a, b, c] = parts[..] else { return vec![] };
    let named = |part: &str| MONTHS.iter().position(|month| abbreviates(part, month));
    let date = |year: &str, month: &str, day: &str| {
        let year = year.parse::<i16>().ok().map(|year| if year < 100 { year + 2000 } else { year })?;
        let month = named(month).map(|place| place as i8 + 1).or(month.parse().ok())?;
        let day = ["st", "nd", "rd", "th"].iter().find_map(|end| day.strip_suffix(end)).unwrap_or(day);
        Date::new(year, month, day.parse().ok()?).ok()
    };
    let mut readings = if a.len() == 4 && named(a).is_none() && a.parse::<i16>().is_ok() {
        vec![date(a, b, c)]
    } else if text.contains('.') && named(a).is_none() {
        // Wherever dates have dots, the day comes first.
        vec![date(c, b, a)]
    } else {
        vec![date(c, a, b), date(c, b, a)]
    };
    readings.dedup();
    readings.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock() -> Clock {
        Clock(TimeZone::fixed(jiff::tz::offset(-5)))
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
    fn never_guesses() {
        assert!(clock().moment("3/2/2027").unwrap_err().contains("2027-03-02 or 2027-02-03"));
        for text in ["", "pm", "soon", "46448", "2027-02-30", "2027-03-02 25:00", "é:é am", "1 2 3 +99999"]
        {
            assert!(clock().moment(text).is_err(), "{text}");
        }
    }
}
