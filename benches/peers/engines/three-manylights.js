// By its path, so that it is bundled with the same copy of three.js.
import { manyLights } from '../../../target/npm/three.js';
import * as stock from './three.js';

export const setup = (canvas, spec) => stock.setup(canvas, spec, { plugIn: manyLights });
