//! What the environment says that the terminal can show.

fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into())
}

/// Whether it cannot move its cursor.
pub fn is_dumb() -> bool {
    variable("TERM").is_some_and(|term| matches!(term.as_str(), "dumb" | "unknown"))
}

/// Heeds `NO_COLOR` and `CLICOLOR=0`. A Windows console shows colour codes as text until it is told not to.
pub fn wants_colour() -> bool {
    let is_refused = anstyle_query::no_color() || anstyle_query::clicolor() == Some(false) || is_dumb();
    !is_refused && anstyle_query::windows::enable_ansi_colors() != Some(false)
}

fn is_console(term: &str) -> bool {
    ["linux", "vt1", "vt2", "cons25"].iter().any(|name| term.starts_with(name))
}

/// The river's colours are from the 256. A terminal with fewer rounds them off, and names turn black on black.
pub fn has_256_colours() -> bool {
    let has_fewer = |term: String| {
        is_console(&term)
            || term == "ansi"
            || ["-m", "-mono", "-color", "-8color", "-16color"].iter().any(|end| term.ends_with(end))
    };
    !variable("TERM").is_some_and(has_fewer)
}

/// Whether it is a console with a small font, or the locale is not UTF-8. With no locale set at all, as
/// in most containers, UTF-8 is the better guess.
pub fn needs_ascii() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    variable("TERM").is_some_and(|term| is_console(&term))
        || locale.is_some_and(|locale| !locale.to_lowercase().replace('-', "").contains("utf8"))
}
