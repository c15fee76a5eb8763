//! Prints the TypeScript types of the scene document, for the npm package.

use manylights::scene::{
    AlphaMode, Bloom, ClipPlane, Environment, Filter, Group, Haze, Shading, Sky, ToneMapping, Wrap,
};
use manylights::shader::{Chunks, View};
use manylights::{Camera, Color, Document, Image, Light, LightKind, Material, Mesh, Object, Shape, Stats, TextureMap};
use ts_rs::{Config, TS};

const INPUT: &str = "\
/** What can be given for a `T`: keys may be left out, and any list of numbers may be a typed array. */
export type Input<T> = T extends string | number | boolean | null | undefined ? T
  : T extends readonly number[] ? ArrayLike<number>
  : T extends readonly (infer Item)[] ? readonly Input<Item>[]
  : { [Key in keyof T]?: Input<T[Key]> | (Key extends 'scale' ? number : never) };

/** A `T` whose rotation can also be set to a quaternion, and whose scale to one number. */
export type Transformable<T extends { rotation: unknown, scale: unknown }> = Omit<T, 'rotation' | 'scale'> & {
  get rotation(): T['rotation'];
  set rotation(anglesOrQuaternion: ArrayLike<number>);
  get scale(): T['scale'];
  set scale(scale: number | ArrayLike<number>);
};";

fn main() {
    let config = Config::default();
    macro_rules! print_types {
        ($($type:ty),*) => { $(println!("{}export {}\n", <$type>::docs().unwrap_or_default(), <$type>::decl(&config));)* };
    }
    print_types!(Document, Camera, Environment, ToneMapping, ClipPlane, Color, Light, LightKind, Object, Shape, Group);
    print_types!(
        Sky, Haze, Bloom, Material, Shading, AlphaMode, TextureMap, Wrap, Filter, Mesh, Image, Chunks, View, Stats
    );
    println!("{INPUT}");
}
