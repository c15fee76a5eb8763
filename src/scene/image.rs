use super::image_header::size_of_file;
use super::radiance;
use crate::fields::read_fields;
use crate::{Error, Result, limits};
use base64ct::{Base64, Encoding};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A picture for a material's maps, or for the sky. The renderer decodes it in the background.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Image {
    /// An image file that browsers can read, a Radiance file, or raw pixels if there is a `size`. In a document, base64 or a data URL.
    #[serde(serialize_with = "write_base64")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub data: Vec<u8>,
    /// The width and height of raw pixels: RGBA bytes, row by row from the top.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<[u32; 2]>,
}

read_fields!(Image; data as FromBase64, size);

impl Image {
    /// From the bytes of a PNG, JPEG, WebP, Radiance (`.hdr`) or other file that browsers can read.
    pub fn encoded(data: Vec<u8>) -> Self {
        Self { data, size: None }
    }

    /// From RGBA bytes, row by row from the top.
    pub fn pixels(width: u32, height: u32, data: Vec<u8>) -> Self {
        Self { data, size: Some([width, height]) }
    }

    /// Whether it is a Radiance (`.hdr`) file.
    pub fn is_radiance(&self) -> bool {
        self.size.is_none() && radiance::is_radiance(&self.data)
    }

    /// Its width and height once it is decoded, as far as its header tells.
    pub fn decoded_size(&self) -> Option<[u32; 2]> {
        self.size.or_else(|| size_of_file(&self.data))
    }

    pub(super) fn pixel_count(&self) -> u64 {
        let [width, height] = self.decoded_size().unwrap_or_default();
        // One with a longer side is refused when it is decoded. This keeps the sum of many from overflowing.
        u64::from(width.min(1 << 20)) * u64::from(height.min(1 << 20))
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.data.is_empty() {
            return Err(Error::invalid("must not be empty").at("data"));
        }
        if self.is_radiance() {
            return radiance::Reader::new(&self.data)?.check();
        }
        let Some([width, height]) = self.size else { return Ok(()) };
        Self::check_size(width, height)?;
        if self.data.len() != 4 * (width * height) as usize {
            let cause = format!("must have 4 bytes for each of {width} by {height} pixels, got {}", self.data.len());
            return Err(Error::invalid(cause).at("data"));
        }
        Ok(())
    }

    pub(super) fn check_as_map(&self) -> Result<()> {
        if self.is_radiance() {
            Err(Error::invalid("a Radiance picture can be the sky, but no map or cookie"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
        limits::check(width.max(height) as usize, limits::IMAGE_SIDE, "pixels a side")
    }
}

fn write_base64<S: Serializer>(data: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&Base64::encode_string(data))
}

struct FromBase64(Vec<u8>);

impl<'de> Deserialize<'de> for FromBase64 {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let digits = text.split_once(',').filter(|_| text.starts_with("data:")).map_or(&*text, |(_, digits)| digits);
        Base64::decode_vec(digits)
            .map(Self)
            .map_err(|_| de::Error::custom("must be base64 or a data URL; nothing is fetched"))
    }
}
