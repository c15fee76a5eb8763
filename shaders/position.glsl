// Centroid, so that an edge pixel stays on its triangle and in its cells.
centroid in vec3 vFromEye;
