//! Numbers out of buffer views: strided, quantized or sparse.

use super::buffers::Buffers;
use super::schema::{self, Whole};
use crate::formats::bytes::Bytes;
use crate::formats::origin::Extent;
use crate::{Error, Result, limits};
use bytemuck::{Pod, pod_read_unaligned};
use glam::DVec3;
use serde_json::Value;
use std::ops::Range;

const BYTE: usize = 5120;
const UNSIGNED_BYTE: usize = 5121;
const SHORT: usize = 5122;
const UNSIGNED_SHORT: usize = 5123;
const UNSIGNED_INT: usize = 5125;
const FLOAT: usize = 5126;
/// glTF allows 252. What lies between elements is copied with them.
const LONGEST_STRIDE: usize = 1024;

/// What components are read as: `f32` for attributes, `u32` for indices.
pub trait Number: Pod {
    /// The component type that needs no conversion.
    const TYPE: usize;
    fn from(number: f64) -> Self;
}

impl Number for f32 {
    const TYPE: usize = FLOAT;
    fn from(number: f64) -> Self {
        number as Self
    }
}

impl Number for u32 {
    const TYPE: usize = UNSIGNED_INT;
    fn from(number: f64) -> Self {
        number as Self
    }
}

/// Elements that are known to lie within their bytes.
struct Elements {
    bytes: Bytes,
    component: usize,
    /// Bytes in one element, and from one to the next.
    size: usize,
    stride: usize,
}

impl Elements {
    fn new(view: (Bytes, usize), offset: Whole, component: Whole, width: usize, count: usize) -> Result<Self> {
        let size = width
            * match component.0 {
                BYTE | UNSIGNED_BYTE => 1,
                SHORT | UNSIGNED_SHORT => 2,
                UNSIGNED_INT | FLOAT => 4,
                other => return Err(Error::invalid(format!("{other} is not a component type"))),
            };
        let stride = view.1.max(size);
        limits::check(stride, LONGEST_STRIDE, "bytes from one element to the next")?;
        let needed = if count == 0 { 0 } else { (count as u64 - 1) * stride as u64 + size as u64 };
        let bytes = usize::try_from(needed).ok().and_then(|needed| view.0.part(offset.0, needed));
        let cause =
            || Error::invalid(format!("its {count} elements reach past the {} bytes of its view", view.0.len()));
        Ok(Self { bytes: bytes.ok_or_else(cause)?, component: component.0, size, stride })
    }

    fn read<T: Number>(&self, range: Range<usize>) -> Vec<T> {
        let start = (range.start * self.stride).min(self.bytes.len());
        if self.component == T::TYPE && self.stride == self.size {
            return self.bytes.copied(start, range.len() * self.size / size_of::<T>());
        }
        let bytes = &self.bytes.copied(start, range.len().saturating_mul(self.stride).min(self.bytes.len() - start));
        match self.component {
            BYTE => self.convert::<i8, T>(bytes, range.len()),
            UNSIGNED_BYTE => self.convert::<u8, T>(bytes, range.len()),
            SHORT => self.convert::<i16, T>(bytes, range.len()),
            UNSIGNED_SHORT => self.convert::<u16, T>(bytes, range.len()),
            UNSIGNED_INT => self.convert::<u32, T>(bytes, range.len()),
            _ => self.convert::<f32, T>(bytes, range.len()),
        }
    }

    fn convert<Stored: Pod + Into<f64>, T: Number>(&self, bytes: &[u8], count: usize) -> Vec<T> {
        let mut numbers = Vec::with_capacity(count * (self.size / size_of::<Stored>()));
        for element in bytes.chunks(self.stride).take(count) {
            for component in element[..self.size].chunks_exact(size_of::<Stored>()) {
                numbers.push(T::from(pod_read_unaligned::<Stored>(component).into()));
            }
        }
        numbers
    }
}

/// An accessor whose count has been checked against its bytes.
pub struct Accessor {
    pub count: usize,
    pub width: usize,
    /// Without them, it is all zeros.
    elements: Option<Elements>,
    /// The places of the elements that are replaced, and their values.
    sparse: Option<(Vec<u32>, Elements)>,
    /// The stored value that stands for 1, if it is normalized.
    one: Option<f32>,
}

impl Accessor {
    pub fn new(buffers: &Buffers, index: Whole) -> Result<Self> {
        let json = index.of(&buffers.root.accessors, "accessors")?;
        // A missing or short buffer says so by itself.
        let locate = |error: Error| if error.path().is_empty() { error.at_index("accessors", index.0) } else { error };
        Self::checked(buffers, json).map_err(locate)
    }

    /// An accessor whose numbers a decoder has given as floats.
    pub fn decoded(json: &schema::Accessor, floats: &Bytes) -> Result<Self> {
        let width = width(json)?;
        let count = floats.len() / 4 / width;
        let elements = Elements::new((floats.clone(), 0), Whole(0), Whole(FLOAT), width, count)?;
        Ok(Self { count, width, elements: Some(elements), sparse: None, one: one(json) })
    }

    fn checked(buffers: &Buffers, json: &schema::Accessor) -> Result<Self> {
        let (count, width) = (json.count.0, width(json)?);
        let elements =
            |view, offset, component, width, count| Elements::new(buffers.view(view)?, offset, component, width, count);
        let own = json.buffer_view.map(|view| elements(view, json.byte_offset, json.component_type, width, count));
        // Zeros take no bytes, but they belong to vertices that do.
        if own.is_none() && count as u64 > buffers.files.total.get() {
            return Err(Error::invalid(format!("has {count} elements and no data")));
        }
        let sparse = json.sparse.as_ref().map(|schema::Sparse { count: Whole(count), indices, values }| {
            let places = elements(indices.buffer_view, indices.byte_offset, indices.component_type, 1, *count)?;
            let values = elements(values.buffer_view, values.byte_offset, json.component_type, width, *count)?;
            Ok::<_, Error>((places.read(0..*count), values))
        });
        Ok(Self { count, width, elements: own.transpose()?, sparse: sparse.transpose()?, one: one(json) })
    }

    /// The components of the elements in `range`, which must lie within the count, as they are stored.
    pub fn read<T: Number>(&self, range: Range<usize>) -> Vec<T> {
        let zeros = || vec![T::zeroed(); range.len() * self.width];
        let mut numbers = self.elements.as_ref().map_or_else(zeros, |elements| elements.read(range.clone()));
        if let Some((places, values)) = &self.sparse {
            for (&place, value) in places.iter().zip(values.read(0..places.len()).chunks_exact(self.width)) {
                if range.contains(&(place as usize)) {
                    numbers[(place as usize - range.start) * self.width..][..self.width].copy_from_slice(value);
                }
            }
        }
        numbers
    }

    /// `width` floats for each element in `range`. A colour without alpha gets an alpha of 1.
    pub fn floats(&self, range: Range<usize>, width: usize) -> Result<Vec<f32>> {
        if range.end > self.count {
            return Err(Error::invalid(format!("has {} elements, and {} are needed", self.count, range.end)));
        }
        limits::check_memory(range.len() * width * size_of::<f32>())?;
        let mut floats: Vec<f32> = self.read(range);
        if let Some(one) = self.one {
            floats.iter_mut().for_each(|float| *float = (*float / one).max(-1.0));
        }
        match (self.width, width) {
            (3, 4) => Ok(floats.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, 1.0]).collect()),
            (stored, _) if stored == width => Ok(floats),
            (stored, _) => Err(Error::invalid(format!("must have {width} components, got {stored}"))),
        }
    }
}

pub fn width(json: &schema::Accessor) -> Result<usize> {
    match &*json.kind {
        "SCALAR" => Ok(1),
        "VEC2" => Ok(2),
        "VEC3" => Ok(3),
        "VEC4" => Ok(4),
        "MAT4" => Ok(16),
        other => Err(Error::invalid(format!("the type \"{other}\" is of no use here"))),
    }
}

/// The box that a list of positions says it lies in. Empty if it does not say.
pub fn extent(json: &schema::Accessor) -> Extent {
    let corner = |list: &Value| Some(DVec3::new(list[0].as_f64()?, list[1].as_f64()?, list[2].as_f64()?));
    let one = f64::from(one(json).unwrap_or(1.0));
    corner(&json.min)
        .zip(corner(&json.max))
        .map_or(Extent::EMPTY, |(low, high)| Extent { low: low / one, high: high / one })
}

fn one(json: &schema::Accessor) -> Option<f32> {
    match json.component_type.0 {
        _ if !json.normalized => None,
        BYTE => Some(127.0),
        UNSIGNED_BYTE => Some(255.0),
        SHORT => Some(32767.0),
        UNSIGNED_SHORT => Some(65535.0),
        _ => None,
    }
}
