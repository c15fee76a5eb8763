import { HandleOf } from './handle.js';
import { plain } from './plain.js';
import { Sort } from './wasm/core.js';

/** @import { Input, Light as LightData, Object as ObjectData, Transformable } from './types.js' */
/** @import { Link } from './handle.js' */
/** @typedef {Omit<Input<LightData>, 'type'>} LightOptions */

/** @type {new (link: Link) => HandleOf<LightData>} */
const LightHandle = HandleOf;
/** @type {new (link: Link) => HandleOf<ObjectData, Transformable<ObjectData>>} */
const ObjectHandle = HandleOf;

/** A light of any type. It is checked, and gets its defaults, when it is added to a scene. */
export class Light extends LightHandle {
  /** @param {Input<LightData>} options */
  constructor(options) {
    super({ sort: Sort.Light, id: 0, name: '', data: plain(options ?? {}) });
  }
}

/** Parallel rays, along the way from `position` to `target`. */
export class DirectionalLight extends Light {
  /** @param {LightOptions} [options] */
  constructor(options) {
    super({ ...options, type: 'directional' });
  }
}

/** Shines all ways from `position`, as far as `range`. */
export class PointLight extends Light {
  /** @param {LightOptions} [options] */
  constructor(options) {
    super({ ...options, type: 'point' });
  }
}

/** Shines in a cone from `position` at `target`, as far as `range`. */
export class SpotLight extends Light {
  /** @param {LightOptions} [options] */
  constructor(options) {
    super({ ...options, type: 'spot' });
  }
}

/** A shape with a material. Those that share both are drawn by one call. */
export class SceneObject extends ObjectHandle {
  /** @param {Input<ObjectData>} [options] */
  constructor(options) {
    super({ sort: Sort.Object, id: 0, name: '', data: options ? plain(options) : undefined });
  }
}
