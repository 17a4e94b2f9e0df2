//! Small pieces of English, and making text from a file safe to show.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::LazyLock;
use std::time::Duration;

use hashbrown::HashSet;

/// `1 crossing`, `7 crossings`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{} {noun}{ending}", grouped(number))
}

/// `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `a, b and c`, with a long tail counted instead of listed.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    const MOST: usize = 12;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        more => shown.push(format!("{} more", grouped(more))),
    }
    whole_list(shown, conjunction)
}

/// `a, b and c`, however long.
pub fn whole_list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut shown: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match shown.pop() {
        Some(last) if !shown.is_empty() => format!("{} {conjunction} {last}", shown.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `a goat`, `an owl`.
pub fn with_article(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let takes_an = lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower.starts_with("uni");
    format!("{} {noun}", if takes_an { "an" } else { "a" })
}

/// Whether a word in lower case is an everyday noun, as `farmer` is and `ann` is not.
pub fn is_common_noun(word: &str) -> bool {
    static COMMON: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let lists = [include_str!("../../assets/icons.txt"), include_str!("../../assets/nouns.txt")];
        let rows = lists.into_iter().flat_map(str::lines).filter(|row| !row.starts_with('#'));
        rows.flat_map(str::split_whitespace).collect()
    });
    COMMON.contains(word)
}

/// Whether a name takes "the", as `Farmer`, `big monkey` and `bag of beans` do, and `Ann` and `old Dee` do not.
pub fn takes_article(name: &str) -> bool {
    let head = name.split(" of ").next().unwrap_or(name).rsplit(' ').next().unwrap_or(name);
    let is_in_lower_case = || name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b' ');
    (head == name || is_in_lower_case()) && !name.starts_with("the ") && is_common_noun(&head.to_lowercase())
}

/// `80 kg`, `150lbs`.
pub fn is_a_weight(text: &str) -> bool {
    is_measured_in(
        text,
        &["kg", "kilo", "kilogram", "g", "gram", "lb", "pound", "stone", "t", "ton", "tonne"],
    )
}

/// `5 min`, `30s`.
pub fn is_a_time(text: &str) -> bool {
    is_measured_in(text, &["s", "sec", "second", "m", "min", "minute", "h", "hr", "hour"])
}

fn is_measured_in(text: &str, units: &[&str]) -> bool {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || ".,".contains(letter));
    let unit = rest.trim().to_lowercase();
    rest != text && units.iter().any(|known| matches!(unit.strip_prefix(known), Some("" | "s")))
}

/// Letters of the English alphabet, of which only the first may be a capital.
pub fn is_a_word(name: &str) -> bool {
    name.len() > 1
        && name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && name.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

/// The first ending that fits is taken. A capital may hide a word's first letter, so whole words go without it.
static ENDINGS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    pairs(
        "heep/heep deer/deer fish/fish uman/umans man/men hild/hildren erson/eople ouse/ice oose/eese ife/ives lf/lves \
         hief/hieves eaf/eaves oaf/oaves ay/ays ey/eys oy/oys uy/uys y/ies s/ses x/xes ch/ches sh/shes ato/atoes ero/eroes",
    )
});
static EXCEPTIONS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    pairs(
        "ox/oxen chief/chiefs house/houses spouse/spouses moose/moose zombie/zombies cookie/cookies pie/pies \
         magpie/magpies collie/collies pixie/pixies bus/buses walrus/walruses octopus/octopuses man/men mouse/mice \
         louse/lice goose/geese knife/knives wife/wives life/lives",
    )
});

/// `man/men ox/oxen`.
pub(super) fn pairs(table: &str) -> Vec<(&str, &str)> {
    table.split(' ').filter_map(|pair| pair.split_once('/')).collect()
}

/// The plural of an English noun.
pub fn plural(noun: &str) -> String {
    if let Some((_, many)) = EXCEPTIONS.iter().find(|(one, _)| one.eq_ignore_ascii_case(noun)) {
        // The first letter keeps its case.
        return format!("{}{}", &noun[..1], &many[1..]);
    }
    let regular = ENDINGS.iter().find_map(|(one, many)| Some(format!("{}{many}", noun.strip_suffix(one)?)));
    regular.unwrap_or_else(|| format!("{noun}s"))
}

/// `wife` for wives, and `sack of money` for sacks of money. A name that is no English plural stays as it is.
pub fn singular(name: &str) -> String {
    let of = name.match_indices(' ').map(|(at, _)| at).find(|&at| name[at..].starts_with(" of "));
    let (head, tail) = name.split_at(of.unwrap_or(name.len()));
    let (before, noun) = head.split_at(head.rfind(' ').map_or(0, |space| space + 1));
    if !is_a_word(noun) {
        return name.into();
    }
    let exception = EXCEPTIONS.iter().find(|(_, many)| many.eq_ignore_ascii_case(noun));
    let exception = exception.map(|(one, _)| format!("{}{}", &noun[..1], &one[1..]));
    // These endings would make a mouse of "police", a knife of "olives" and a hors of "horses".
    let is_telling = |(one, _): &&(&str, &str)| {
        !matches!(*one, "ouse" | "oose" | "ife" | "s") || noun.ends_with("sses") || noun.ends_with("wives")
    };
    let by_ending = || {
        ENDINGS
            .iter()
            .filter(is_telling)
            .find_map(|(one, many)| Some(format!("{}{one}", noun.strip_suffix(many)?)))
    };
    let plain = noun.strip_suffix('s').filter(|rest| rest.len() > 1 && !rest.ends_with(['s', 'u']));
    let known = plain.filter(|plain| is_common_noun(&plain.to_lowercase())).map(String::from);
    format!(
        "{before}{}{tail}",
        exception.or(known).or_else(by_ending).or(plain.map(String::from)).unwrap_or(noun.into())
    )
}

/// `two`, but `13`.
pub fn spelt_out(number: u64) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    usize::try_from(number)
        .ok()
        .and_then(|number| WORDS.get(number))
        .map_or_else(|| grouped(number), |&word| word.into())
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The text cut to `most` characters, so that a message stays short whatever the input.
pub fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]).into(),
        None => text.into(),
    }
}

/// A piece of the user's text, as messages cite it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 60))
}

/// Whether a terminal would act on this character, or reorder the line, instead of showing it.
pub fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with every unprintable character, line breaks included, replaced.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let replace = |letter| match letter {
        '\t' | '\n' => ' ',
        letter if is_unprintable(letter) => char::REPLACEMENT_CHARACTER,
        letter => letter,
    };
    text.chars().map(replace).collect::<String>().into()
}

/// Compact JSON with the unprintable characters that JSON allows escaped as well.
pub fn inert_json(json: &str) -> Cow<'_, str> {
    if !json.contains(is_unprintable) {
        return json.into();
    }
    let escape = |letter: char| {
        if is_unprintable(letter) { format!("\\u{:04x}", letter as u32) } else { letter.into() }
    };
    json.chars().map(escape).collect::<String>().into()
}

/// `e3-goat`: a name that PDDL takes, made unique by its number. The export writes these, and plans come back in them.
pub fn pddl_identifier(prefix: char, index: usize, name: &str) -> String {
    let letters: String = name.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{prefix}{}-{}", index + 1, letters.to_lowercase()).trim_end_matches('-').into()
}

/// A cell of a CSV file. A spreadsheet would run one that starts like a formula, and where its separator is the
/// semicolon, a new cell starts after each of those.
pub fn inert_cell(text: &str) -> String {
    let guarded = |part: &str| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        let guard =
            if start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) { "'" } else { "" };
        format!("{guard}{part}")
    };
    printable(text).split_inclusive(';').map(guarded).collect()
}

pub fn duration(elapsed: Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.1} ms", seconds * 1e3),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}

pub fn bytes(size: usize) -> String {
    match size.div_ceil(1024) {
        kib if kib < 1024 => format!("{kib} KiB"),
        kib => format!("{} MiB", kib / 1024),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_counts_read_as_english() {
        assert_eq!(list(["a"], "and"), "a");
        assert_eq!(list(["a", "b", "c"], "or"), "a, b or c");
        assert!(list(1..=40, "and").ends_with("11, 12 and 28 more"));
        assert_eq!(count(1, "plan"), "1 plan");
        assert_eq!(count(1_234_567, "plan"), "1,234,567 plans");
    }

    #[test]
    fn a_plural_gives_its_singular_back() {
        for noun in "wife Thief missionary child man policeman human person sheep goose mouse ox horse fox boss monkey \
            hero shoe olive zombie bus witch hobbit Daughter".split(' ') {
            assert_eq!((singular(&plural(noun)), singular(noun)), (noun.into(), noun.into()));
        }
        assert_eq!(singular("small sacks of coins"), "small sack of coins");
        assert_eq!(singular("police"), "police");
    }

    #[test]
    fn escapes_never_pass() {
        assert_eq!(printable("a\u{1b}[2J\u{9b}\nb"), "a\u{fffd}[2J\u{fffd} b");
    }
}
