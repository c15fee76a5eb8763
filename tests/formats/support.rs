use base64ct::{Base64, Encoding};
use manylights::formats::{self, File, Import};
use manylights::glam::Vec3A;
use manylights::{Material, Result, Scene, TextureMap};
use serde_json::{Value, json};
use std::io::Write;

pub fn file(path: &str, bytes: impl AsRef<[u8]>) -> File {
    File { path: path.into(), bytes: bytes.as_ref().to_vec() }
}

pub fn import(files: impl IntoIterator<Item = File>) -> Result<Import> {
    formats::import(files.into_iter().collect(), &mut |_| {})
}

pub fn scene_of(import: &Import) -> Scene {
    let mut scene = Scene::default();
    import.clone().add_to(&mut scene).unwrap();
    scene
}

/// Every triangle in world space, anticlockwise from its front.
pub fn triangles(scene: &Scene) -> Vec<[Vec3A; 3]> {
    let mut all = Vec::new();
    for object in scene.objects().values() {
        let (mesh, world_from_mesh) = (scene.geometry(object).unwrap().mesh(), scene.world_from_mesh(object));
        for triangle in 0..mesh.triangle_count() {
            let [a, b, c] = mesh.triangle(triangle).map(|at| world_from_mesh.transform_point3a(mesh.position(at)));
            all.push(if world_from_mesh.matrix3.determinant() < 0.0 { [a, c, b] } else { [a, b, c] });
        }
    }
    all
}

/// As long as the triangle's area.
pub fn normal([a, b, c]: [Vec3A; 3]) -> Vec3A {
    (b - a).cross(c - a) / 2.0
}

pub fn area(scene: &Scene) -> f32 {
    triangles(scene).into_iter().map(|triangle| normal(triangle).length()).sum()
}

pub fn extent(scene: &Scene) -> [Vec3A; 2] {
    let points = triangles(scene).into_flattened().into_iter();
    points.fold([Vec3A::MAX, Vec3A::MIN], |[low, high], point| [low.min(point), high.max(point)])
}

#[track_caller]
pub fn assert_near(got: impl Into<Vec3A>, wanted: impl Into<Vec3A>, within: f32) {
    let (got, wanted) = (got.into(), wanted.into());
    assert!(got.abs_diff_eq(wanted, within), "got {got}, wanted {wanted}");
}

#[track_caller]
pub fn assert_refused(result: Result<Import>, words: &str) {
    let message = result.expect_err("it was imported").to_string();
    assert!(message.contains(words), "{message}");
}

#[track_caller]
pub fn assert_warned(import: &Import, words: &str) {
    assert!(import.warnings.iter().any(|warning| warning.contains(words)), "{:?}", import.warnings);
}

pub fn first_material(import: &Import) -> &Material {
    import.document.materials.get(import.document.objects[0].material.as_ref().unwrap()).unwrap()
}

pub fn pixels(model: &Import, map: &Option<TextureMap>) -> image::RgbaImage {
    let data = &model.document.images.get(&map.as_ref().unwrap().image).unwrap().data;
    image::load_from_memory_with_format(data, image::ImageFormat::Png).unwrap().into_rgba8()
}

pub fn picture(format: image::ImageFormat, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(8, 8, |x, y| image::Rgba(pixel(x, y))).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(color: [u8; 4]) -> Vec<u8> {
    picture(image::ImageFormat::Png, |_, _| color)
}

pub fn zip(name: &str, files: &[File]) -> File {
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for File { path, bytes } in files {
        let started = archive.new_file(path.as_str()).compression_method(rawzip::CompressionMethod::DEFLATE).start();
        let (mut entry, config) = started.unwrap();
        let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        writer.write_all(bytes).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    file(name, archive.finish().unwrap())
}

/// A glTF file to build on. It starts as one node with a triangle that faces +Z.
pub struct Gltf(pub Value);

impl Gltf {
    pub fn triangle() -> Self {
        let mut gltf = Self(json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{}] }], "accessors": [], "bufferViews": [], "buffers": [],
        }));
        gltf.attribute("POSITION", "VEC3", &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        gltf
    }

    pub fn accessor(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let (index, bytes) = (self.0["accessors"].as_array().unwrap().len(), bytemuck::cast_slice(numbers));
        let count = numbers.len() / if kind == "MAT4" { 16 } else { kind[3..].parse().unwrap_or(1) };
        let uri = format!("data:application/octet-stream;base64,{}", Base64::encode_string(bytes));
        let mut push = |list: &str, entry| self.0[list].as_array_mut().unwrap().push(entry);
        push("buffers", json!({ "uri": uri, "byteLength": bytes.len() }));
        push("bufferViews", json!({ "buffer": index, "byteLength": bytes.len() }));
        push("accessors", json!({ "bufferView": index, "componentType": 5126, "type": kind, "count": count }));
        index
    }

    pub fn attribute(&mut self, name: &str, kind: &str, numbers: &[f32]) {
        self.primitive()["attributes"][name] = self.accessor(kind, numbers).into();
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    /// Replaces these top-level keys.
    pub fn with(mut self, keys: Value) -> Self {
        self.0.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
        self
    }

    pub fn file(&self) -> File {
        file("model.gltf", self.0.to_string())
    }

    pub fn import(&self) -> Result<Import> {
        import([self.file()])
    }

    pub fn scene(&self) -> Scene {
        scene_of(&self.import().unwrap())
    }
}
