export { DirectionalLight, Light, PointLight, SceneObject, SpotLight } from './members.js';
export { orbitControls } from './orbit.js';
export { Renderer, createRenderer } from './renderer.js';
export { Scene } from './scene.js';

/** @typedef {import('./types.js').Input<import('./types.js').Document> & { version: number }} SceneDocument */
/** @typedef {import('./scene.js').Hit} Hit */
/** @typedef {import('./types.js').Stats} Stats */
/** @typedef {import('./errors.js').ManylightsError} ManylightsError */
