/* ---- Sweeps and comparisons ---- */
