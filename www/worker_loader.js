importScripts('./worker.js');
// The page hears of a worker's errors, but not of its rejected promises.
wasm_bindgen({ module_or_path: './worker_bg.wasm' }).catch(reportError);
