# The library as a guest in R's process: its BLAS, its threads and interrupts.
library(linclass)
Sys.unsetenv("R_TESTS") # or each R that starts here would look for the check's own files

# A slow BLAS that is loaded first, as R's may be, answers none of the library's calls.
log <- system2(file.path(R.home("bin"), "Rscript"), c("-e", shQuote("library(linclass)")),
  env = c("LD_PRELOAD=libgslcblas.so.0", "LD_DEBUG=bindings", "R_DEFAULT_PACKAGES=NULL"),
  stdout = TRUE, stderr = TRUE
)
bound <- grep("binding file \\S*(liblinclass|libgsl)\\.so.*`cblas_dgemm'", log, value = TRUE)
stopifnot(length(bound) == 2, grepl(" to \\S*lib(openblas|blis)", bound))

# A fit that would not end for a long time, on rows that take 8 MB.
set.seed(1)
x <- matrix(rnorm(1e6), ncol = 50)
y <- runif(nrow(x)) < 0.5
endless <- function() linclass(x, y, "perceptron", max_iter = 1e15, time_limit = 60)

interrupted <- function() {
  sender <- parallel::mcparallel({
    Sys.sleep(0.5)
    tools::pskill(parent, tools::SIGINT)
  })
  on.exit(parallel::mccollect(sender))
  tryCatch(endless(), interrupt = function(condition) "interrupted")
}
megabytes <- function() {
  gc()
  as.numeric(gsub("\\D", "", grep("^VmRSS", readLines("/proc/self/status"), value = TRUE))) / 1024
}

parent <- Sys.getpid()
for (i in 1:2) stopifnot(identical(interrupted(), "interrupted"))
before <- megabytes()
for (i in 1:6) stopifnot(identical(interrupted(), "interrupted"))
stopifnot(megabytes() - before < 24) # half of what six leaked copies would take

# R's time limit is an error, which arrives by the same way. `watch` runs inside the fit.
timed_out <- function(watch = identity) {
  on.exit(setTimeLimit())
  setTimeLimit(elapsed = 1, transient = TRUE)
  tryCatch(withCallingHandlers(endless(), error = watch), error = function(condition) TRUE)
}
stopifnot(isTRUE(timed_out()), linclass(x, y)$status == "optimal")

# OpenBLAS has one thread during a fit, and R's count after it, however it ends.
if (all(grepl("libopenblas", bound))) {
  setwd(tempdir())
  writeLines(con = "probe.c", c(
    "int openblas_get_num_threads(void); void openblas_set_num_threads(int);",
    "void get_count(int *count) { *count = openblas_get_num_threads(); }",
    "void set_count(int *count) { openblas_set_num_threads(*count); }"
  ))
  stopifnot(tools::Rcmd(c("SHLIB", "probe.c", "-lopenblas")) == 0)
  dyn.load("probe.so")
  blas_threads <- function() .C("get_count", 0L)[[1]]
  .C("set_count", 2L)
  during <- NA
  timed_out(function(condition) during <<- blas_threads())
  stopifnot(during == 1, blas_threads() == 2)
  linclass(x, y)
  stopifnot(blas_threads() == 2)
}

# A forked worker has none of its parent's threads.
statuses <- parallel::mclapply(1:2, function(C) linclass(x, y, C = C)$status, mc.cores = 2)
stopifnot(identical(statuses, list("optimal", "optimal")))
