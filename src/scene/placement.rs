//! From a group's space to the world's.

use super::property::Legal;
use super::transform::mirrors;
use super::{Group, Id, Light, LightKind, Object, Scene};
use crate::Result;
use crate::geometry::{Bounds, Geometry};
use glam::{Affine3A, Vec3A};
use rustc_hash::FxHashMap;

/// What a group's members inherit from it and from the groups above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Places the members in the world.
    pub world_from_group: Affine3A,
    /// How much the group's longest axis has grown. A light's range grows by as much.
    pub growth: f32,
    /// Whether none of the groups is hidden.
    pub visible: bool,
    /// Whether it turns a right hand into a left one.
    pub mirrored: bool,
}

/// Scales multiply from group to group. Holding each result to what a scene takes keeps all products finite.
fn within_reach(vector: Vec3A) -> Vec3A {
    vector.clamp(Vec3A::splat(Legal::ANY.min), Vec3A::splat(Legal::ANY.max))
}

impl Placement {
    /// For what is in no group.
    pub const WORLD: Self = Self { world_from_group: Affine3A::IDENTITY, growth: 1.0, visible: true, mirrored: false };

    /// The placement of a group that lies in this one.
    pub fn child(&self, group: &Group) -> Self {
        let product = self.world_from_group * group.parent_from_group();
        let [x, y, z, w] = [product.x_axis, product.y_axis, product.z_axis, product.w_axis].map(within_reach);
        Self {
            world_from_group: Affine3A::from_cols(x, y, z, w),
            growth: x.length().max(y.length()).max(z.length()),
            visible: self.visible && group.visible,
            mirrored: self.mirrored != mirrors(group.scale),
        }
    }

    /// Places the vertices of a member's mesh in the world.
    #[inline]
    pub fn world_from_mesh(&self, object: &Object) -> Affine3A {
        self.world_from_group * object.group_from_mesh()
    }

    /// Whether a member's front faces run clockwise.
    pub(crate) fn mirrors(&self, object: &Object) -> bool {
        self.mirrored != mirrors(object.scale)
    }

    /// A member as it shines in the world, without its name or group. What grows with it looks as it did.
    #[inline]
    pub fn light(&self, light: &Light) -> Light {
        let growth = self.growth.max(1e-12);
        let point = |point: [f32; 3]| within_reach(self.world_from_group.transform_point3a(point.into())).into();
        let grown = |size: f32| (size * growth).min(Legal::ANY.max);
        let mut placed = Light {
            name: String::new(),
            group: None,
            enabled: light.enabled && self.visible,
            position: point(light.position),
            target: point(light.target),
            range: (light.range * growth).clamp(f32::MIN_POSITIVE, Legal::ANY.max),
            attenuation: light.attenuation.map(|[a0, a1, a2]| [a0, a1 / growth, a2 / (growth * growth)]),
            radius: if light.kind == LightKind::Directional { light.radius } else { grown(light.radius) },
            length: grown(light.length),
            cookie: light.cookie.clone(),
            profile: light.profile.clone(),
            roll: 0.0,
            ..*light
        };
        if light.cookie.is_some() || light.profile.is_some() {
            let handedness = if self.mirrored { -1.0 } else { 1.0 };
            let (right, level) = (self.world_from_group.matrix3 * light.right() * handedness, placed.right());
            placed.mirrored ^= self.mirrored;
            placed.roll = right.dot(level.cross(placed.direction())).atan2(right.dot(level)).to_degrees();
        }
        placed
    }
}

/// Works out each group's placement once, for a pass over many lights or objects.
pub struct Placements<'a> {
    scene: &'a Scene,
    known: FxHashMap<&'a str, Placement>,
}

impl<'a> Placements<'a> {
    /// For what is in this group, or in none.
    #[inline]
    pub fn of(&mut self, group: Option<&'a str>) -> &Placement {
        match group {
            Some(name) => self.of_group(name),
            None => &Placement::WORLD,
        }
    }

    fn of_group(&mut self, name: &'a str) -> &Placement {
        if !self.known.contains_key(name) {
            let placement = match self.scene.groups.get(name) {
                Some(group) => self.of(group.group.as_deref()).child(group),
                None => Placement::WORLD,
            };
            self.known.insert(name, placement);
        }
        &self.known[name]
    }
}

/// A part of a scene that takes up room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject<'a> {
    /// All objects that show.
    Scene,
    /// One object, hidden or not.
    Object(Id<Object>),
    /// The objects in a group that would show if the group did.
    Group(&'a str),
}

impl Scene {
    /// For what is in this group, or in none.
    pub fn placement(&self, group: Option<&str>) -> Placement {
        *self.placements().of(group)
    }

    /// Quicker than [`Scene::placement`] for many lights or objects.
    pub fn placements(&self) -> Placements<'_> {
        Placements { scene: self, known: FxHashMap::default() }
    }

    /// Places the vertices of [`Scene::geometry`] in the world.
    pub fn world_from_mesh(&self, object: &Object) -> Affine3A {
        self.placement(object.group.as_deref()).world_from_mesh(object)
    }

    /// The lights as they shine in the world, in scene order. See [`Placement::light`].
    pub fn lights_in_world(&self) -> impl Iterator<Item = Light> {
        let mut placements = self.placements();
        self.lights.values().map(move |light| placements.of(light.group.as_deref()).light(light))
    }

    /// The objects that show, in scene order, each with its triangles and the matrix that places them in the world.
    pub fn objects_in_world(&self) -> impl Iterator<Item = (&Object, &Geometry, Affine3A)> {
        let mut placements = self.placements();
        self.objects.values().filter(|object| object.visible).filter_map(move |object| {
            let placement = Some(placements.of(object.group.as_deref())).filter(|placement| placement.visible)?;
            Some((object, self.geometry(object)?, placement.world_from_mesh(object)))
        })
    }

    /// The box in the world around all objects that show.
    pub fn bounds(&self) -> Bounds {
        let each = self.objects_in_world().map(|(_, geometry, world_from_mesh)| geometry.bounds_in(&world_from_mesh));
        each.fold(Bounds::EMPTY, Bounds::union)
    }

    /// The box in the world around one of the scene's objects.
    pub fn bounds_of(&self, object: &Object) -> Bounds {
        self.geometry(object).map_or(Bounds::EMPTY, |geometry| geometry.bounds_in(&self.world_from_mesh(object)))
    }

    /// The box in the world around an object, a group or the whole scene. It is empty if there are no triangles.
    pub fn bounds_around(&self, subject: Subject) -> Result<Bounds> {
        match subject {
            Subject::Scene => Ok(self.bounds()),
            Subject::Object(id) => Ok(self.bounds_of(self.object(id)?)),
            Subject::Group(name) => self.group_bounds(name),
        }
    }

    fn group_bounds(&self, name: &str) -> Result<Bounds> {
        let members = self.members_of(name)?;
        let mut placements = self.placements();
        placements.known.insert(name, Placement { visible: true, ..self.placement(Some(name)) });
        let mut bounds = Bounds::EMPTY;
        for entry in members.objects.into_iter().filter_map(|handle| self.objects.entry(handle)) {
            let (object, placement) = (&entry.value, placements.of(entry.value.group.as_deref()));
            if let Some(geometry) = self.geometry(object).filter(|_| object.visible && placement.visible) {
                bounds = bounds.union(geometry.bounds_in(&placement.world_from_mesh(object)));
            }
        }
        Ok(bounds)
    }

    /// Moves the camera, along its line of sight, to where the subject just shows in a picture that is `aspect`
    /// times as wide as it is high.
    pub fn frame(&mut self, subject: Subject, aspect: f32) -> Result<super::Edit> {
        let mut camera = self.framing(self.bounds_around(subject)?, aspect);
        // What lies behind a small subject must not fall past the far plane.
        let all = if subject == Subject::Scene { Bounds::EMPTY } else { self.bounds() };
        if !all.is_empty() {
            let furthest = all.centre().distance(camera.position.into()) + all.radius();
            camera.far = camera.far.max(furthest.min(Legal::ANY.max));
        }
        self.set_camera(camera)
    }
}
