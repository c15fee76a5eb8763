//! The materials of the selected objects, and who else wears them.

use super::labels::and_more;
use super::{Item, Studio};
use manylights::scene::{Change, Edit};
use manylights::{Material, Object, Result, Scene};

impl Studio {
    /// That of the face that was clicked.
    pub(super) fn material_of(&self, object: &Object) -> Material {
        material_on(&self.work.scene, object, self.face)
    }

    /// An object that has no material gets one.
    pub(super) fn update_materials(&mut self, gesture: Option<&str>, update: &dyn Fn(&mut Material)) -> Result<()> {
        self.change_materials(gesture, false, update)
    }

    /// Gives each selected object a copy of its material, which it can change alone.
    pub fn own_materials(&mut self) -> Result<()> {
        self.change_materials(None, true, &|_| ())
    }

    fn change_materials(&mut self, gesture: Option<&str>, copy: bool, update: &dyn Fn(&mut Material)) -> Result<()> {
        let face = self.face;
        self.edit_selected(gesture, &|scene, item| {
            let &Item::Object(id) = item else { return Ok(Edit::default()) };
            let mut object = scene.object(id)?.clone();
            let mut material = material_on(scene, &object, face);
            update(&mut material);
            let name = match object.material_of_face(face).map(String::from) {
                Some(name) if !copy => name,
                Some(shared) => {
                    let own = free_material_name(scene, &shared);
                    let worn = object.material.iter_mut().chain(&mut object.face_materials);
                    worn.filter(|name| **name == shared).for_each(|name| name.clone_from(&own));
                    own
                }
                None => free_material_name(scene, "Material"),
            };
            cover(&mut object, face, &name);
            scene.apply(Edit(vec![Change::Material(name, Some(material.into())), Change::Object(id, Some(object))]))
        })
    }

    /// The objects outside the selection that change with the material shown, such as "Orange and 2 more".
    pub fn sharers(&self) -> Option<String> {
        let name = self.object()?.1.material_of_face(self.face)?;
        let wears = |object: &Object| object.material.iter().chain(&object.face_materials).any(|worn| worn == name);
        let wearers = self.work.scene.objects().iter().filter(|(_, object)| wears(object));
        let mut others = wearers.map(|(&id, _)| Item::Object(id)).filter(|item| !self.work.selection.contains(item));
        Some(and_more(self.label(&others.next()?), 1 + others.count()))
    }
}

fn material_on(scene: &Scene, object: &Object, face: usize) -> Material {
    let named = object.material_of_face(face).and_then(|name| scene.materials().get(name));
    named.map(|material| Material::clone(material)).unwrap_or_default()
}

pub(super) fn free_material_name(scene: &Scene, stem: &str) -> String {
    manylights::scene::free_name(stem, &|name| scene.materials().get(name).is_some())
}

/// An empty name stands for no material.
pub(super) fn cover(object: &mut Object, face: usize, material: &str) {
    match object.face_materials.get_mut(face) {
        Some(name) if !material.is_empty() => *name = material.into(),
        Some(_) => (object.material, object.face_materials) = (None, Vec::new()),
        None => object.material = (!material.is_empty()).then(|| material.into()),
    }
}
