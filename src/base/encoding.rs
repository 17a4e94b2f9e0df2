//! Bytes as people save them to text with `\n` line ends, and back.

use std::io::Read;
use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, Encoding as Charset, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::diagnostic::{Diagnostic, Span};

pub const MAX_FILE_BYTES: usize = 4 << 20;

/// How a file was saved, so that saving it again changes only what was edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static Charset,
    byte_order_mark: bool,
    line_end: &'static str,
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
    if !text.contains('\r') {
        return text.into();
    }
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

/// UTF-8, or what a byte-order mark says.
pub fn decode(bytes: &[u8], most: usize) -> Result<Decoded, Box<Undecodable>> {
    decode_as(UTF_8, bytes, most)
}

/// The same, or one of the older encodings that spreadsheets still save. This is for answers, which are never written
/// back.
pub fn decode_any(bytes: &[u8], most: usize) -> Result<Decoded, Box<Undecodable>> {
    /// The detector is slow on all that follows the first byte beyond ASCII, and needs no more than this of it.
    const SAMPLE_BYTES: usize = 256 << 10;
    let sample = &bytes[..bytes.len().min(Charset::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    decode_as(detector.guess(None, Utf8Detection::Allow), bytes, most)
}

fn decode_as(charset: &'static Charset, bytes: &[u8], most: usize) -> Result<Decoded, Box<Undecodable>> {
    if bytes.len() > most {
        return Err(Box::new(Undecodable { readable: String::new(), diagnostic: too_large(most) }));
    }
    let mut decoder = charset.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.expect("the size is limited"));
    let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let charset = decoder.encoding();
    if let Some(at) = text.find('\0') {
        return Err(fault(&text[..at], "the file is not plain text, or is UTF-16 with no byte-order mark"));
    }
    if let DecoderResult::Malformed(bad, after) = result {
        let (byte, name) = (bytes[read - usize::from(bad + after)], charset.name());
        let message = format!(
            "byte 0x{byte:02X} is not {name}: the encoding may be an older one, such as Windows-1252"
        );
        return Err(fault(&text, &message));
    }
    let line_end = match text.find(['\r', '\n']).map(|first| &text.as_bytes()[first..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    };
    let encoding = Encoding { charset, byte_order_mark: Charset::for_bom(bytes).is_some(), line_end };
    Ok(Decoded { text: with_plain_line_ends(text.trim_start_matches('\u{feff}')), encoding })
}

fn fault(readable: &str, message: &str) -> Box<Undecodable> {
    let readable = with_plain_line_ends(readable);
    let diagnostic = Diagnostic::error(Span::at(readable.len()), message).help("save the file as UTF-8");
    Box::new(Undecodable { readable, diagnostic })
}

impl Default for Encoding {
    fn default() -> Self {
        Self { charset: UTF_8, byte_order_mark: false, line_end: "\n" }
    }
}

impl Encoding {
    /// The name of the older encoding that [`decode_any`] took a file to be in.
    pub fn guessed(self) -> Option<&'static str> {
        (self.charset != UTF_8 && !self.byte_order_mark).then(|| self.charset.name())
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mark = if self.byte_order_mark { "\u{feff}" } else { "" };
        let text = format!("{mark}{}", text.replace('\n', self.line_end));
        // encoding_rs reads UTF-16, but does not write it.
        match self.charset {
            charset if charset == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            charset if charset == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_survives_a_round_trip() {
        let text = "{\n\"狼🐐\"\n}\n";
        for (charset, byte_order_mark) in [(UTF_8, false), (UTF_8, true), (UTF_16LE, true), (UTF_16BE, true)]
        {
            for line_end in ["\n", "\r\n", "\r"] {
                let encoding = Encoding { charset, byte_order_mark, line_end };
                for decode in [decode, decode_any] {
                    let decoded = decode(&encoding.encode(text), MAX_FILE_BYTES).unwrap();
                    assert_eq!(decoded, Decoded { text: text.into(), encoding });
                }
            }
        }
    }

    #[test]
    fn what_is_not_text_is_named_with_its_place() {
        let fault = decode(b"{\r\n\"caf\xe9\"", MAX_FILE_BYTES).unwrap_err();
        assert_eq!(fault.readable, "{\n\"caf");
        assert!(fault.diagnostic.message.contains("0xE9"));
        let fault = decode_any(b"{\0}\0", MAX_FILE_BYTES).unwrap_err();
        assert!(fault.diagnostic.message.contains("UTF-16 with no byte-order mark"));
    }
}
