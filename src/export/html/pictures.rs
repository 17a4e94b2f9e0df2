//! The scenario's own pictures, as a part of the page.

use std::collections::HashMap;
use std::path::Path;

use base64::Engine;

use crate::base::encoding;
use crate::base::words::quoted;

const MAX_PICTURE_BYTES: usize = 4 << 20;
const MAX_PICTURES_BYTES: usize = 64 << 20;

/// The built-in puzzles have no folder, so their pictures are in the program.
const BUILT_IN: [(&str, &[u8]); 1] =
    [("pictures/grain.svg", include_bytes!("../../../scenarios/pictures/grain.svg"))];

/// Holds each picture once, however many kinds use it.
pub struct Pictures<'a> {
    folder: Option<&'a Path>,
    indices: HashMap<String, Option<usize>>,
    pub data_urls: Vec<String>,
    /// A sentence for each picture that could not be embedded.
    pub omissions: Vec<String>,
}

impl<'a> Pictures<'a> {
    pub fn in_folder(folder: Option<&'a Path>) -> Self {
        Self { folder, indices: HashMap::new(), data_urls: Vec::new(), omissions: Vec::new() }
    }

    /// An index into `data_urls`; `None` if the picture cannot be embedded.
    pub fn embed(&mut self, url: &str) -> Option<usize> {
        if let Some(&known) = self.indices.get(url) {
            return known;
        }
        let index = match self.read(url).and_then(|bytes| data_url(url, &bytes)) {
            Ok(data) => {
                self.data_urls.push(data);
                Some(self.data_urls.len() - 1)
            }
            Err(why) => {
                self.omissions.push(format!("The picture {} is left out, since {why}.", quoted(url)));
                None
            }
        };
        self.indices.insert(url.into(), index);
        index
    }

    /// A file beside or below the scenario. Nothing else is ever read.
    fn read(&self, url: &str) -> Result<Vec<u8>, &'static str> {
        if self.data_urls.iter().map(String::len).sum::<usize>() >= MAX_PICTURES_BYTES {
            return Err("the page holds 64 MiB of pictures already");
        }
        let file = |folder: &Path| {
            let folder = folder.canonicalize().ok()?;
            let path = folder
                .join(url)
                .canonicalize()
                .ok()
                .filter(|path| path.starts_with(&folder) && path.is_file())?;
            encoding::read_up_to(std::fs::File::open(&path).ok()?, MAX_PICTURE_BYTES).ok()
        };
        let built_in = || BUILT_IN.iter().find(|(known, _)| *known == url).map(|(_, bytes)| bytes.to_vec());
        self.folder.map_or_else(built_in, file).ok_or("no such file can be read beside or below the scenario")
    }
}

fn data_url(url: &str, bytes: &[u8]) -> Result<String, &'static str> {
    let kind = match bytes {
        _ if bytes.len() > MAX_PICTURE_BYTES => return Err("it is over 4 MiB"),
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, 0xff, ..] => "jpeg",
        [b'G', b'I', b'F', b'8', ..] => "gif",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
        _ if url.to_lowercase().ends_with(".svg") && bytes.windows(4).any(|tag| tag == b"<svg") => "svg+xml",
        _ => return Err("it is no PNG, JPEG, GIF, WebP or SVG file"),
    };
    Ok(format!("data:image/{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes)))
}
