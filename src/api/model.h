/* ---- Models ---- */
