# Models survive saveRDS, and pass both ways between R and the program. Figures are drawn.
library(linclass)

setwd(tempdir())
d <- transform(iris, size = ifelse(Sepal.Length > 5.8, "large", "small"), Sepal.Length = NULL)
write.csv(d, "d.csv", row.names = FALSE)

fits <- list(
  linclass(Species ~ ., d, C = 1), linclass(Species ~ ., d, "svm", C = 1, multiclass = "ovo"),
  linclass(Species ~ ., d, "svm", C = 1, kernel = "rbf"), linclass(Species ~ . - size, d, "qda"),
  linclass(Species ~ ., d, "lsq", C = 1, basis = "poly:2"),
  linclass("d.csv", "lda", label = "Species")
)
for (fit in fits) {
  scores <- predict(fit, d, "score")
  saveRDS(fit, "fit.rds")
  write_linclass(fit, "fit.json")
  stopifnot(
    mean(predict(fit, d) == d$Species) > 0.9,
    identical(predict(readRDS("fit.rds"), d, "score"), scores),
    identical(predict(read_linclass("fit.json"), rev(d), "score"), scores),
    identical(coef(read_linclass("fit.json")), coef(fit)),
    identical(unname(predict(fit, "d.csv")), unname(predict(fit, d))),
    any(grepl("optimal", capture.output(fit))),
    any(grepl("optimal", capture.output(summary(fit)))),
    any(grepl("optimal", capture.output(summary(read_linclass("fit.json")))))
  )
}

if (nzchar(Sys.which("linclass"))) {
  write_linclass(fits[[1]], "r.json")
  theirs <- read.csv(text = system2("linclass", "predict r.json d.csv --proba", stdout = TRUE))
  stopifnot(
    identical(theirs$class, as.character(predict(fits[[1]]))),
    all.equal(theirs$p_virginica, unname(predict(fits[[1]], type = "prob")[, "virginica"])),
    system2("linclass", "fit logistic d.csv --label Species -C 1 -o c.json", stdout = FALSE) == 0,
    all.equal(predict(read_linclass("c.json"), d, "prob"), predict(fits[[1]], d, "prob"))
  )
}

if (nzchar(Sys.which("gnuplot"))) {
  plot(readRDS("fit.rds"), d, "confusion", file = "a.svg", title = "Sorted irises")
  stopifnot(any(grepl("Sorted irises", readLines("a.svg"))))
  pdf("device.pdf", compress = FALSE)
  plot(linclass(am ~ wt + hp, mtcars, "svm", C = 1))
  dev.off()
  stopifnot(length(grepRaw("/Subtype /Image", readBin("device.pdf", "raw", 1e8))) == 1)
}
