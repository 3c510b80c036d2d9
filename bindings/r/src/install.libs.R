libs <- file.path(R_PACKAGE_DIR, paste0("libs", R_ARCH))
dir.create(libs, recursive = TRUE, showWarnings = FALSE)
stopifnot(file.copy(c("linclass.so", "calls.so", "liblinclass.so.0"), libs, overwrite = TRUE))
if (file.exists("symbols.rds")) file.copy("symbols.rds", libs, overwrite = TRUE)
