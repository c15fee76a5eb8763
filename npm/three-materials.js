// Has three.js build a material's program with our lights in it. The material is changed only while it is drawn, so it
// can also serve a scene or a renderer that has stock lights.
import { addWalk, glsl } from './three-shader.js';

/** @param {any} material */
export const takesLights = (material) =>
  material.isMeshStandardMaterial || material.isMeshPhongMaterial || material.isMeshLambertMaterial || material.isMeshToonMaterial || material.lights === true;

/** One material, as one renderer draws it. */
export class LitMaterial {
  /** Whether three.js's current program for it was asked for by us. */
  isOurs = false;
  /** Whether our lights could not be put in it. */
  isUnlit = false;
  #material;
  #properties;
  /** @type {any} */
  #ownKey;
  /** @type {any} */
  #ownCompile;

  /**
   * @param {any} material
   * @param {() => any} properties What the renderer knows of the material.
   */
  constructor(material, properties) {
    this.#material = material;
    this.#properties = properties;
  }

  /**
   * Has three.js choose a program anew if it last chose one for the other kind of lights.
   * @param {boolean} isOurs
   */
  choose(isOurs) {
    if (isOurs !== this.isOurs) this.#properties()['__version'] = undefined;
    this.isOurs = isOurs;
  }

  /** Until `giveBack`, any program that three.js makes for it has our lights. */
  borrow() {
    this.choose(true);
    this.#ownKey = this.#material.customProgramCacheKey;
    this.#material.customProgramCacheKey = this.#key;
  }

  giveBack() {
    this.#material.customProgramCacheKey = this.#ownKey;
    this.#restoreCompile();
  }

  #restoreCompile() {
    if (this.#ownCompile) this.#material.onBeforeCompile = this.#ownCompile;
    this.#ownCompile = undefined;
  }

  /** three.js asks for the key just before it compiles. The usual key is the text of `onBeforeCompile`. */
  #key = () => {
    const material = this.#material;
    this.#restoreCompile();
    const key = this.#ownKey.call(material);
    if (material.isNodeMaterial || material.isRawShaderMaterial || hasSetter(material, 'onBeforeCompile')) {
      this.isUnlit = true;
      return key;
    }
    this.#ownCompile = material.onBeforeCompile;
    material.onBeforeCompile = this.#compile;
    return `${key} manylights`;
  };

  /** @type {(shader: { fragmentShader: string }, renderer: unknown) => void} */
  #compile = (shader, renderer) => {
    this.#restoreCompile();
    this.#material.onBeforeCompile(shader, renderer);
    const lit = addWalk(shader, glsl());
    this.isUnlit = !lit;
    if (lit) shader.fragmentShader = lit;
  };
}

/**
 * A setter may keep what it is given, and could then not be put back as it was.
 * @type {(object: object | null, name: string) => boolean}
 */
function hasSetter(object, name) {
  if (!object) return false;
  const own = Object.getOwnPropertyDescriptor(object, name);
  return own ? !own.writable : hasSetter(Object.getPrototypeOf(object), name);
}
