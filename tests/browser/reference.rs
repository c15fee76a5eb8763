//! A ray caster in double precision. It reads the JSON itself and shares no code with the renderer.

use crate::rig::{Picture, Rig};
use manylights::glam::DVec3;
use serde_json::Value;

/// How far, in pixels, a rasterizer may shift a surface: OpenGL ES may round vertices to sixteenths, and a
/// surface seen at a slant moves further.
const SNAP: f64 = 1.0 / 8.0;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

fn vector(value: &Value) -> DVec3 {
    DVec3::new(number(&value[0]), number(&value[1]), number(&value[2]))
}

struct Solid {
    centre: DVec3,
    /// A plane is a box of no height.
    half_size: DVec3,
    round: bool,
    casts: bool,
}

impl Solid {
    /// The distance along the ray, and the normal there.
    fn hit(&self, from: DVec3, way: DVec3) -> Option<(f64, DVec3)> {
        let offset = from - self.centre;
        if self.round {
            let middle = -offset.dot(way);
            let distance = middle - (self.half_size.x.powi(2) - (offset + way * middle).length_squared()).sqrt();
            return (distance > 0.0).then(|| (distance, (offset + way * distance).normalize()));
        }
        let (a, b) = ((-self.half_size - offset) / way, (self.half_size - offset) / way);
        let (entries, exit) = (a.min(b), a.max(b).min_element());
        let axis = entries.max_position();
        (entries[axis] > 0.0 && entries[axis] <= exit).then(|| (entries[axis], DVec3::AXES[axis] * -way[axis].signum()))
    }
}

struct Lamp {
    kind: String,
    position: DVec3,
    axis: DVec3,
    power: DVec3,
    range: f64,
    attenuation: DVec3,
    cosines: [f64; 2],
    shadow: bool,
}

impl Lamp {
    /// The way to it from `p`, the distance, and the share of its light that arrives.
    fn towards(&self, p: DVec3) -> (DVec3, f64, f64) {
        let (mut l, mut d, mut strength) = (-self.axis, f64::INFINITY, 1.0);
        if self.kind != "directional" {
            (l, d) = (self.position - p).normalize_and_length();
            let window = (1.0 - (d / self.range).powi(4)).clamp(0.0, 1.0).powi(2);
            strength = window / self.attenuation.dot(DVec3::new(1.0, d, d * d)).max(0.0001);
        }
        if self.kind == "spot" {
            let [inner, outer] = self.cosines;
            strength *= ((-l.dot(self.axis) - outer) / (inner - outer).max(0.001)).clamp(0.0, 1.0).powi(2);
        }
        (l, d, strength)
    }
}

/// How far a picture's pixels are from the reference, in levels of 255.
#[derive(Debug)]
pub struct Gaps {
    pub mean: f64,
    /// But for the worst hundredth, which lies on edges.
    pub worst: f64,
}

/// glTF's appendix B with KHR_materials_specular and KHR_materials_ior, times π.
struct Physical {
    base: DVec3,
    metallic: f64,
    alpha: f64,
    dielectric: DVec3,
    intensity: f64,
    /// What a white highlight gives back of even light, by the cosine of the view, in steps of 1 / 32.
    albedos: Vec<f64>,
}

impl Physical {
    fn new(material: &Value) -> Self {
        let or = |key: &str, default| material[key].as_f64().unwrap_or(default);
        let (ior, alpha, intensity) = (or("ior", 1.5), or("roughness", 1.0).powi(2), or("specularIntensity", 1.0));
        let tint = if material["specularColor"].is_null() { DVec3::ONE } else { vector(&material["specularColor"]) };
        let dielectric = (tint * ((ior - 1.0) / (ior + 1.0)).powi(2)).min(DVec3::ONE) * intensity;
        let (base, metallic) = (vector(&material["diffuse"]), or("metallic", 1.0));
        let mut model = Self { base, metallic, alpha, dielectric, intensity, albedos: Vec::new() };
        model.albedos = (0..=33).map(|step| model.albedo((f64::from(step) / 32.0).clamp(0.01, 1.0))).collect();
        model
    }

    fn visibility(&self, nl: f64, nv: f64) -> f64 {
        let root = |cosine: f64| (self.alpha.powi(2) + (1.0 - self.alpha.powi(2)) * cosine * cosine).sqrt();
        0.5 / (nv * root(nl) + nl * root(nv))
    }

    /// By half vectors that are spread as the microfacets are.
    fn albedo(&self, nv: f64) -> f64 {
        let sample = |at: u32| {
            let (share, turn) = ((f64::from(at) + 0.5) / 4096.0, f64::from(at) * 2.399_963);
            let nh = ((1.0 - share) / (1.0 + (self.alpha.powi(2) - 1.0) * share)).sqrt();
            let vh = ((1.0 - nv * nv) * (1.0 - nh * nh)).sqrt() * turn.cos() + nv * nh;
            let nl = 2.0 * vh * nh - nv;
            if nl > 0.0 { 4.0 * nl * vh / nh * self.visibility(nl, nv) } else { 0.0 }
        };
        (0..4096).map(sample).sum::<f64>() / 4096.0
    }

    fn reflected(&self, n: DVec3, l: DVec3, v: DVec3) -> DVec3 {
        let (h, alpha2) = ((l + v).normalize(), self.alpha * self.alpha);
        let lobe = alpha2 / (n.dot(h).powi(2) * (alpha2 - 1.0) + 1.0).powi(2) * self.visibility(n.dot(l), n.dot(v));
        let fresnel = |f0: DVec3, f90: f64| f0 + (f90 - f0) * (1.0 - v.dot(h)).powi(5);
        let (coat, metal) = (fresnel(self.dielectric, self.intensity), fresnel(self.base, 1.0));
        // Turquin's compensation for the light that bounces more than once.
        let (step, past) = ((32.0 * n.dot(v)) as usize, (32.0 * n.dot(v)).fract());
        let albedo = self.albedos[step] * (1.0 - past) + self.albedos[step + 1] * past;
        let gain = 1.0 + self.dielectric.lerp(self.base, self.metallic) * (1.0 / albedo - 1.0);
        self.base * (1.0 - coat.max_element()) * (1.0 - self.metallic) + coat.lerp(metal, self.metallic) * lobe * gain
    }
}

pub struct Reference<'a> {
    document: &'a Value,
    solids: Vec<Solid>,
    lamps: Vec<Lamp>,
    physical: Option<Physical>,
}

impl<'a> Reference<'a> {
    pub fn new(document: &'a Value) -> Self {
        let solid = |object: &Value| {
            let shape = &object["shape"];
            let size = vector(&shape["size"]) + DVec3::new(number(&shape["width"]), 0.0, number(&shape["depth"]));
            let (centre, casts) = (vector(&object["position"]), object["castShadow"] != false);
            Solid { centre, half_size: size / 2.0 + number(&shape["radius"]), round: shape["type"] == "sphere", casts }
        };
        let lamp = |light: &Value| Lamp {
            kind: light["type"].as_str().unwrap().into(),
            position: vector(&light["position"]),
            axis: (vector(&light["target"]) - vector(&light["position"])).normalize(),
            power: vector(&light["color"]) * number(&light["intensity"]),
            range: number(&light["range"]),
            attenuation: vector(&light["attenuation"]),
            cosines: ["innerAngle", "outerAngle"].map(|key| number(&light[key]).to_radians().cos()),
            shadow: light["shadow"] == true,
        };
        let list = |key: &str| document[key].as_array().unwrap().iter();
        let material = &document["materials"]["m"];
        let physical = (material["shading"] == "metallic-roughness").then(|| Physical::new(material));
        Self {
            document,
            physical,
            solids: list("objects").map(solid).collect(),
            lamps: list("lights").map(lamp).collect(),
        }
    }

    /// The sRGB bytes at a point of the picture, and a number that changes at the edge of a shape or a shadow.
    fn trace(&self, x: f64, y: f64, picture: &Picture) -> (DVec3, u64) {
        let (camera, material) = (&self.document["camera"], &self.document["materials"]["m"]);
        let eye = vector(&camera["position"]);
        let forward = (vector(&camera["target"]) - eye).normalize();
        let right = forward.cross(DVec3::Y).normalize();
        let per_pixel = 2.0 * (number(&camera["fovY"]) / 2.0).to_radians().tan() / picture.height() as f64;
        let (x, y) = (x - picture.width as f64 / 2.0, y - picture.height() as f64 / 2.0);
        let way = (forward + (right * x + right.cross(forward) * y) * per_pixel).normalize();
        let hits = self.solids.iter().enumerate().filter_map(|(index, solid)| Some((solid.hit(eye, way)?, index)));
        let Some(((distance, n), index)) = hits.min_by(|a, b| a.0.0.total_cmp(&b.0.0)) else {
            return (self.encoded(DVec3::ZERO, eye, way, 80.0), 0);
        };

        let p = eye + way * distance;
        let mut region =
            1 + 4 * index as u64 + if self.solids[index].round { 0 } else { n.abs().max_position() as u64 };
        let (diffuse, specular) = (vector(&material["diffuse"]), vector(&material["specular"]));
        let mut sum = vector(&material["emissive"]) + vector(&self.document["ambient"]) * diffuse;
        for lamp in &self.lamps {
            let (l, d, strength) = lamp.towards(p);
            if strength * n.dot(l) <= 0.0 {
                continue;
            }
            if self.is_blocked(lamp, p + n * 1e-9 * distance, l, d) {
                region = region.wrapping_mul(31).wrapping_add(std::ptr::from_ref(lamp) as u64);
                continue;
            }
            let highlight = n.dot((l - way).normalize()).max(0.0).powf(number(&material["shininess"]));
            let reflected =
                self.physical.as_ref().map_or(diffuse + specular * highlight, |it| it.reflected(n, l, -way));
            sum += lamp.power * strength * n.dot(l) * reflected;
        }
        (self.encoded(sum, eye, way, distance), region)
    }

    fn is_blocked(&self, lamp: &Lamp, from: DVec3, l: DVec3, d: f64) -> bool {
        lamp.shadow && self.solids.iter().any(|solid| solid.casts && solid.hit(from, l).is_some_and(|hit| hit.0 < d))
    }

    /// What reaches the eye of light from `distance` away, after a march through any haze.
    fn encoded(&self, mut light: DVec3, eye: DVec3, way: DVec3, distance: f64) -> DVec3 {
        let (density, g) = (number(&self.document["haze"]["density"]), number(&self.document["haze"]["anisotropy"]));
        light *= (-density * distance).exp();
        let steps = if density > 0.0 { (distance / 0.04).ceil() } else { 0.0 };
        let is_near =
            |lamp: &&Lamp| lamp.kind == "directional" || (lamp.position - eye).cross(way).length() < lamp.range;
        for lamp in self.lamps.iter().filter(is_near) {
            let end = if lamp.kind == "directional" { distance } else { lamp.position.distance(eye) + lamp.range };
            for travelled in
                (0..steps as u32).map(|step| (f64::from(step) + 0.5) * distance / steps).take_while(|&it| it < end)
            {
                let (l, d, strength) = lamp.towards(eye + way * travelled);
                if strength > 0.0 && !self.is_blocked(lamp, eye + way * travelled, l, d) {
                    let phase = (1.0 - g * g) / (1.0 + g * g - 2.0 * g * l.dot(way)).powf(1.5) / 4.0;
                    light += lamp.power * strength * phase * density * (-density * travelled).exp() * distance / steps;
                }
            }
        }
        let encode =
            |c: f64| if c <= 0.0031308 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 }.min(1.0) * 255.0;
        (light * number(&self.document["exposure"])).map(encode)
    }

    pub fn gaps(&self, picture: &Picture) -> Gaps {
        let gap = |at: usize| {
            let (x, y) = (at % picture.width, at / picture.width);
            let (expected, [r, g, b, _]) = (self.trace(x as f64 + 0.5, y as f64 + 0.5, picture).0, picture.at(x, y));
            (expected - DVec3::new(r.into(), g.into(), b.into())).abs().max_element()
        };
        let mut gaps: Vec<_> = (0..picture.width * picture.height()).map(gap).collect();
        gaps.sort_by(f64::total_cmp);
        Gaps { mean: gaps.iter().sum::<f64>() / gaps.len() as f64, worst: gaps[gaps.len() * 99 / 100] }
    }

    /// Holds each pixel to within 3/255, unless an edge lies within `edge` pixels of it.
    #[track_caller]
    pub fn assert_matches(&self, picture: &Picture, edge: f64) {
        let (mut wrong, mut at_edges) = (Vec::new(), 0);
        for (x, y) in (0..picture.height()).flat_map(|y| (0..picture.width).map(move |x| (x, y))) {
            let trace = |dx: f64, dy: f64| self.trace(x as f64 + 0.5 + dx, y as f64 + 0.5 + dy, picture);
            let ((expected, region), [r, g, b, _]) = (trace(0.0, 0.0), picture.at(x, y));
            let drawn = DVec3::new(r.into(), g.into(), b.into());
            if (expected - drawn).abs().max_element() <= 3.0 {
                continue;
            }
            let mut around = (-4..=4).flat_map(|i| (-4..=4).map(move |j| (f64::from(i) / 4.0, f64::from(j) / 4.0)));
            let shifted = around.clone().map(|(dx, dy)| trace(dx * SNAP, dy * SNAP).0);
            let (low, high) =
                shifted.fold((expected, expected), |(low, high), color| (low.min(color), high.max(color)));
            if (drawn.clamp(low, high) - drawn).abs().max_element() <= 3.0 {
                continue;
            }
            if around.any(|(dx, dy)| trace(dx * edge, dy * edge).1 != region) {
                at_edges += 1;
            } else {
                wrong.push((x, y, expected.round().to_array(), [r, g, b]));
            }
        }
        assert!(wrong.is_empty(), "{} pixels are wrong, such as {:?}", wrong.len(), &wrong[..wrong.len().min(6)]);
        assert!(at_edges * 8 < picture.width * picture.height(), "{at_edges} pixels were let off as edges");
    }
}

impl Rig {
    /// Draws a document, and holds the picture to the reference.
    #[track_caller]
    pub fn check(&mut self, document: &Value) -> Picture {
        let picture = self.shoot(document);
        let shadows = document["lights"].as_array().unwrap().iter().any(|light| light["shadow"] == true);
        Reference::new(document).assert_matches(&picture, if shadows { 3.0 } else { 0.5 });
        picture
    }
}
