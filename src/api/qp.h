/* ---- Quadratic programs ---- */
