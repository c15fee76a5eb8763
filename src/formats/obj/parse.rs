//! An OBJ file's statements, as lists.

use super::words::Words;
use crate::{Color, Error, Result, limits};
use std::collections::{BTreeSet, HashMap};

/// In a corner, for a UV or a normal that it does not have.
pub const NONE: u32 = u32::MAX;
/// Past this many, parts are told apart by material alone: some exporters make a group of every face.
const NAMED_PARTS: usize = 1 << 12;
/// Bytes of text from one check of the limits to the next.
const STRETCH: usize = 1 << 20;

#[derive(Default)]
pub struct Obj {
    pub positions: Vec<[f64; 3]>,
    /// Linear, for as many of the positions as reach the last coloured one.
    pub colors: Vec<Option<Color>>,
    pub uvs: Vec<[f32; 2]>,
    pub normals: Vec<[f32; 3]>,
    pub parts: Vec<Part>,
    /// What follows each `mtllib`, in order.
    pub libraries: Vec<String>,
    pub left_out: BTreeSet<&'static str>,
}

/// The faces of one object or group that have one material.
#[derive(Clone, Default)]
pub struct Part {
    pub name: String,
    pub material: String,
    pub faces: Vec<Face>,
    /// The position, UV and normal of each face's corners in turn.
    pub corners: Vec<[u32; 3]>,
}

impl Part {
    /// The corners of each face.
    pub fn polygons(&self) -> impl Iterator<Item = &[[u32; 3]]> {
        self.faces.iter().scan(&*self.corners, |rest, face| rest.split_off(..face.corners as usize))
    }

    /// As its first face is.
    pub fn is_backed(&self) -> bool {
        self.faces.first().is_some_and(|face| face.is_backed)
    }
}

#[derive(Clone, Copy)]
pub struct Face {
    pub corners: u32,
    /// 0 if it is flat.
    pub smoothing: u32,
    /// Whether another face is its other side.
    pub is_backed: bool,
}

#[derive(Default)]
struct Parser {
    obj: Obj,
    name: String,
    material: String,
    smoothing: u32,
    /// The part that the name and the material pick, once a face has asked.
    part: Option<usize>,
    parts: HashMap<(String, String), usize>,
    libraries: BTreeSet<String>,
    triangles: usize,
    /// For positions, UVs and normals, the highest index that lay ahead when a face used it, and where that was.
    ahead: [(i64, usize); 3],
}

pub fn parse(bytes: &[u8], progress: &mut dyn FnMut(f32)) -> Result<Obj> {
    let (mut parser, words) = (Parser::default(), &mut Words::new(bytes)?);
    let mut next_report = 0;
    while let Some(keyword) = words.keyword() {
        parser.statement(keyword, words)?;
        words.skip_line();
        if words.offset() >= next_report {
            next_report = words.offset() + STRETCH;
            progress(words.offset() as f32 / bytes.len() as f32);
            let most = parser.counts().into_iter().max().unwrap_or_default();
            limits::check(most, 3 * limits::VERTICES, "positions, UVs or normals")?;
            limits::check(parser.triangles, limits::TRIANGLES, "triangles")?;
            limits::check(parser.obj.parts.len().max(parser.obj.libraries.len()), limits::NAMES, "materials")?;
            limits::check_memory(parser.growth())?;
        }
    }
    parser.finish(words)
}

impl Parser {
    /// The bytes that the lists will ask for, if the next stretch of text makes them double.
    fn growth(&self) -> usize {
        fn of<T>(list: &Vec<T>) -> usize {
            // An entry takes two bytes of text at least.
            if list.capacity() - list.len() < STRETCH / 2 {
                list.capacity().saturating_mul(2 * size_of::<T>())
            } else {
                0
            }
        }
        let Obj { positions, colors, uvs, normals, parts, .. } = &self.obj;
        let faces = self.part.map_or(0, |part| of(&parts[part].faces).saturating_add(of(&parts[part].corners)));
        [of(positions), of(colors), of(uvs), of(normals)].into_iter().fold(faces, usize::saturating_add)
    }

    fn counts(&self) -> [usize; 3] {
        [self.obj.positions.len(), self.obj.uvs.len(), self.obj.normals.len()]
    }

    #[inline]
    fn statement(&mut self, keyword: &[u8], words: &mut Words) -> Result<()> {
        let mut number = || words.number_or_zero().map(|number| number.clamp(-1e30, 1e30) as f32);
        match keyword {
            b"v" => self.vertex(words)?,
            // OBJ counts v from the bottom of the image.
            b"vt" => self.obj.uvs.push([number()?, 1.0 - number()?]),
            b"vn" => self.obj.normals.push([number()?, number()?, number()?]),
            b"f" | b"fo" => self.face(words)?,
            b"o" | b"g" => (self.name, self.part) = (words.name(), None),
            b"usemtl" => (self.material, self.part) = (words.name(), None),
            b"mtllib" => {
                let names = words.name();
                self.obj.libraries.extend(self.libraries.insert(names.clone()).then_some(names));
            }
            b"s" => self.smoothing = words.one_of(&["on"]).map_or_else(|| words.number().unwrap_or(0.0) as u32, |_| 1),
            b"l" | b"p" => drop(self.obj.left_out.insert("Points and lines")),
            b"curv" | b"curv2" | b"surf" => drop(self.obj.left_out.insert("Free-form curves and surfaces")),
            b"MRGB" if is_painted(words.word()) => drop(self.obj.left_out.insert("ZBrush's vertex colours (#MRGB)")),
            _ => words.check_blanks(keyword)?,
        }
        Ok(())
    }

    #[inline]
    fn vertex(&mut self, words: &mut Words) -> Result<()> {
        let mut number = || words.number().ok_or_else(|| words.expected("a number such as -1.5"));
        self.obj.positions.push([number()?, number()?, number()?]);
        if !words.at_end()
            && let [Some(r), Some(g), Some(b)] = words.some_numbers()?
        {
            self.obj.colors.resize(self.obj.positions.len() - 1, None);
            self.obj.colors.push(Some(Color([r, g, b].map(|channel| channel.clamp(0.0, 255.0) as f32))));
        }
        Ok(())
    }

    #[inline]
    fn face(&mut self, words: &mut Words) -> Result<()> {
        let (counts, part) = (self.counts(), self.part.unwrap_or_else(|| self.find_part()));
        let Part { faces, corners, .. } = &mut self.obj.parts[part];
        let first = corners.len();
        while !words.at_end() {
            let indices = words.corner().ok_or_else(|| words.expected("a corner such as 1/2/3, counted from 1"))?;
            let mut corner = [NONE; 3];
            for list in 0..3 {
                let (index, count) = (indices[list], counts[list] as i64);
                if index > count.max(self.ahead[list].0) {
                    self.ahead[list] = (index, words.offset());
                } else if index < -count {
                    return Err(words.fault_at(words.offset(), &format!("{index} reaches back past the file's start")));
                }
                corner[list] = if index < 0 { count + index } else { index - 1 } as u32;
            }
            corners.push(corner);
            if corners.len() - first > super::polygon::CORNERS {
                return limits::check(corners.len() - first, super::polygon::CORNERS, "corners of one face");
            }
        }
        match corners.len() - first {
            count @ 3.. => {
                faces.push(Face { corners: count as u32, smoothing: self.smoothing, is_backed: false });
                self.triangles += count - 2;
            }
            _ => {
                corners.truncate(first);
                self.obj.left_out.insert("Faces with fewer than three corners");
            }
        }
        Ok(())
    }

    #[cold]
    fn find_part(&mut self) -> usize {
        let mut key = (self.name.clone(), self.material.clone());
        if self.parts.len() >= NAMED_PARTS && !self.parts.contains_key(&key) {
            key.0.clear();
        }
        *self.part.insert(*self.parts.entry(key).or_insert_with_key(|(name, material)| {
            self.obj.parts.push(Part { name: name.clone(), material: material.clone(), ..Part::default() });
            self.obj.parts.len() - 1
        }))
    }

    fn finish(mut self, words: &Words) -> Result<Obj> {
        for (list, name) in ["vertex", "UV", "normal"].into_iter().enumerate() {
            let ((index, offset), count) = (self.ahead[list], self.counts()[list]);
            // Some exporters number UVs and normals that they never write.
            if index > count as i64 && (list == 0 || count > 0) {
                return Err(words.fault_at(offset, &format!("a face uses {name} {index}, and the file has {count}")));
            }
        }
        if self.obj.normals.is_empty() && self.ahead[2].0 > 0 {
            self.obj.parts.iter_mut().flat_map(|part| &mut part.corners).for_each(|corner| corner[2] = NONE);
        }
        make_linear(&mut self.obj.colors);
        match (self.triangles, self.obj.positions.len()) {
            (0, 0) => Err(Error::invalid("holds no vertices and no faces")),
            (0, _) if self.obj.left_out.is_empty() => Err(Error::invalid("holds only points, and no faces to light")),
            _ => Ok(self.obj),
        }
    }
}

/// Whether any vertex is not white. Each has two hex digits for its mask, then six for its colour.
#[cold]
fn is_painted(digits: &[u8]) -> bool {
    digits.chunks_exact(8).any(|vertex| !vertex[2..].eq_ignore_ascii_case(b"ffffff"))
}

/// From sRGB that ends at 1 or at 255. Only the whole file tells which: `1 1 1` is white in one and black in the other.
fn make_linear(colors: &mut [Option<Color>]) {
    let peaks = || colors.iter().flatten().map(|Color([r, g, b])| r.max(*g).max(*b)).filter(|&peak| peak > 0.0);
    let full = if peaks().map(f64::from).sum::<f64>() > 1.5 * peaks().count() as f64 { 255.0 } else { 1.0 };
    for color in colors.iter_mut().flatten() {
        *color = Color::from_srgb(color.0.map(|channel| (channel / full).min(1.0)));
    }
}
