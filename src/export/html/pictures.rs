//! The scenario's own pictures, as a part of the page.

use std::collections::HashMap;
use std::path::Path;

use base64::Engine;

use crate::base::encoding;

const MAX_PICTURE_BYTES: usize = 4 << 20;
const MAX_PICTURES_BYTES: usize = 64 << 20;

/// Holds each picture once, however many kinds use it.
pub struct Pictures<'a> {
    folder: Option<&'a Path>,
    indices: HashMap<String, Option<usize>>,
    pub data_urls: Vec<String>,
}

impl<'a> Pictures<'a> {
    pub fn in_folder(folder: Option<&'a Path>) -> Self {
        Self { folder, indices: HashMap::new(), data_urls: Vec::new() }
    }

    /// An index into `data_urls`; `None` if the picture cannot be embedded.
    pub fn embed(&mut self, url: &str) -> Option<usize> {
        *self.indices.entry(url.into()).or_insert_with(|| {
            let has_room = self.data_urls.iter().map(String::len).sum::<usize>() < MAX_PICTURES_BYTES;
            self.data_urls.push(picture(self.folder.filter(|_| has_room)?, url)?);
            Some(self.data_urls.len() - 1)
        })
    }
}

/// A picture file beside or below the scenario, as a data URL. Nothing else is ever read.
fn picture(folder: &Path, url: &str) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    let path =
        folder.join(url).canonicalize().ok().filter(|path| path.starts_with(&folder) && path.is_file())?;
    let bytes = encoding::read_up_to(std::fs::File::open(&path).ok()?, MAX_PICTURE_BYTES).ok()?;
    let kind = match bytes[..] {
        _ if bytes.len() > MAX_PICTURE_BYTES => return None,
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, 0xff, ..] => "jpeg",
        [b'G', b'I', b'F', b'8', ..] => "gif",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
        _ if path.extension()?.eq_ignore_ascii_case("svg") && bytes.windows(4).any(|tag| tag == b"<svg") => {
            "svg+xml"
        }
        _ => return None,
    };
    Some(format!("data:image/{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes)))
}
