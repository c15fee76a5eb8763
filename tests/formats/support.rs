use manylights::formats::{self, File, Import};
use manylights::glam::Vec3A;
use manylights::{Result, Scene};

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
        let (mesh, world_from_mesh) = (scene.geometry(object).unwrap().mesh(), object.world_from_mesh());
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
