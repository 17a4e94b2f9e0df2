//! Bytes as people save them to text with `\n` line ends, and back.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

use crate::base::diagnostic::{Diagnostic, Span};

pub const MAX_FILE_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Charset {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum LineEnd {
    #[default]
    Lf,
    CrLf,
    Cr,
}

/// How a file was saved, so that saving it again changes only what was edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    charset: Charset,
    byte_order_mark: bool,
    line_end: LineEnd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
}

/// Why bytes are not text. The diagnostic points into `readable`, the text before the fault.
#[derive(Debug)]
pub struct Undecodable {
    pub readable: String,
    pub diagnostic: Diagnostic,
}

/// Reads one byte past `most` at the most, so that an endless source is refused at once.
pub fn read_up_to(source: impl Read, most: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn too_large(most: usize) -> Diagnostic {
    Diagnostic::error(Span::at(0), format!("the file is larger than the limit of {} MiB", most >> 20))
}

pub fn with_plain_line_ends(text: &str) -> String {
    // A large text is spared the second copy.
    let plain = text.replace("\r\n", "\n");
    if plain.contains('\r') { plain.replace('\r', "\n") } else { plain }
}

/// The part of a text inside the Markdown code fence that was copied with it from a chat, or else all of it.
/// The line break after the opening fence stays, so that lines keep their numbers.
pub fn inside_code_fence(text: &str) -> Range<usize> {
    let opened = text.trim_start().strip_prefix("```").map(|rest| {
        // "```json" names a language.
        rest.trim_start_matches(' ')
            .trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '-')
    });
    let rest = opened.unwrap_or(text);
    // A prompt may open the fence for the model, which then only closes it.
    let closed =
        rest.trim_end().strip_suffix("```").filter(|inside| opened.is_some() || inside.ends_with('\n'));
    let start = text.len() - rest.len();
    start..start + closed.unwrap_or(rest).len()
}

pub fn decode(bytes: &[u8], most: usize) -> Result<Decoded, Box<Undecodable>> {
    if bytes.len() > most {
        return Err(Box::new(Undecodable { readable: String::new(), diagnostic: too_large(most) }));
    }
    let (charset, mark) = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(fault("", "the file is UTF-32")),
        [0xef, 0xbb, 0xbf, ..] => (Charset::Utf8, 3),
        [0xff, 0xfe, ..] => (Charset::Utf16Little, 2),
        [0xfe, 0xff, ..] => (Charset::Utf16Big, 2),
        [1..=127, 0, ..] => (Charset::Utf16Little, 0),
        [0, 1..=127, ..] => (Charset::Utf16Big, 0),
        _ => (Charset::Utf8, 0),
    };
    let body = &bytes[mark..];
    let text = match charset {
        Charset::Utf8 => from_utf8(body)?,
        Charset::Utf16Little => from_utf16(body, u16::from_le_bytes)?,
        Charset::Utf16Big => from_utf16(body, u16::from_be_bytes)?,
    };
    let line_end = match text.find(['\r', '\n']).map(|first| &text.as_bytes()[first..]) {
        Some([b'\r', b'\n', ..]) => LineEnd::CrLf,
        Some([b'\r', ..]) => LineEnd::Cr,
        _ => LineEnd::Lf,
    };
    let encoding = Encoding { charset, byte_order_mark: mark > 0, line_end };
    Ok(Decoded { text: with_plain_line_ends(text.trim_start_matches('\u{feff}')), encoding })
}

/// As [`decode`], but a line that is not UTF-8 is taken for Windows-1252, which spreadsheets still save. This is
/// for answers, which are never written back, and where one odd byte must not cost all the others.
pub fn decode_any(bytes: &[u8], most: usize) -> Result<String, Box<Undecodable>> {
    match decode(bytes, most) {
        Ok(decoded) => Ok(decoded.text),
        Err(fault) if bytes.len() > most || bytes.contains(&0) => Err(fault),
        Err(_) => {
            let text: String =
                bytes.split_inclusive(|&byte| byte == b'\n').map(utf8_or_windows_1252).collect();
            Ok(with_plain_line_ends(text.trim_start_matches('\u{feff}')))
        }
    }
}

fn utf8_or_windows_1252(line: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(line).map(Cow::from).unwrap_or_else(|_| {
        let (text, _, _) = encoding_rs::WINDOWS_1252.decode(line);
        text
    })
}

fn fault(readable: &str, message: &str) -> Box<Undecodable> {
    let readable = with_plain_line_ends(readable);
    let diagnostic = Diagnostic::error(Span::at(readable.len()), message).help("save the file as UTF-8");
    Box::new(Undecodable { readable, diagnostic })
}

fn from_utf8(bytes: &[u8]) -> Result<String, Box<Undecodable>> {
    std::str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let (valid, rest) = bytes.split_at(error.valid_up_to());
        let message = format!(
            "byte 0x{:02X} is not UTF-8: the encoding may be an older one, such as Windows-1252",
            rest[0]
        );
        fault(&String::from_utf8_lossy(valid), &message)
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Box<Undecodable>> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text = String::new();
    for letter in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        text.push(letter.map_err(|_| fault(&text, "the UTF-16 text is broken here"))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(fault(&text, "the UTF-16 text ends in half a character")) }
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let line_end = match self.line_end {
            LineEnd::Lf => "\n",
            LineEnd::CrLf => "\r\n",
            LineEnd::Cr => "\r",
        };
        let mark = if self.byte_order_mark { "\u{feff}" } else { "" };
        let text = format!("{mark}{}", text.replace('\n', line_end));
        match self.charset {
            Charset::Utf8 => text.into_bytes(),
            Charset::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Charset::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_survives_a_round_trip() {
        let text = "{\n\"狼🐐\"\n}\n";
        for charset in [Charset::Utf8, Charset::Utf16Little, Charset::Utf16Big] {
            for line_end in [LineEnd::Lf, LineEnd::CrLf, LineEnd::Cr] {
                for byte_order_mark in [false, true] {
                    let encoding = Encoding { charset, byte_order_mark, line_end };
                    let decoded = decode(&encoding.encode(text), MAX_FILE_BYTES).unwrap();
                    assert_eq!(decoded, Decoded { text: text.into(), encoding });
                }
            }
        }
    }

    #[test]
    fn an_older_encoding_is_named_with_its_place() {
        let fault = decode(b"{\r\n\"caf\xe9\"", MAX_FILE_BYTES).unwrap_err();
        assert_eq!(fault.readable, "{\n\"caf");
        assert!(fault.diagnostic.message.contains("0xE9"));
    }
}
