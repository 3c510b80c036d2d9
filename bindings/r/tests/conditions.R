# Outcomes, options and bad input.
library(linclass)

caught <- function(code) tryCatch(code, error = identity, warning = identity)
refuses <- function(code, words) {
  condition <- caught(code)
  if (!inherits(condition, "error") || !grepl(words, conditionMessage(condition), fixed = TRUE)) {
    stop("expected an error with '", words, "', not: ", toString(condition))
  }
}

stopifnot(
  inherits(caught(linclass(Species == "setosa" ~ Petal.Length, iris)), "linclass_separated"),
  inherits(caught(linclass(am ~ wt, mtcars, solver = "steepest", max_iter = 1)), "linclass_limit")
)

# The certificate proves what it claims, and names the data's own rows.
for (rows in list(51:150, 1:150)) {
  error <- caught(linclass(Species ~ ., iris, "svm", subset = rows, multiclass = "ovo"))
  stopifnot(inherits(error, "linclass_no_solution"), error$status == "infeasible")
  proof <- iris[error$certificate$row_names, ]
  weights <- error$certificate$weights
  means <- rowsum(weights * proof[1:4], proof$Species) / c(rowsum(weights, proof$Species))
  stopifnot(all(weights > 0), nrow(means) == 2, max(abs(means[1, ] - means[2, ])) < 1e-9)
}

fit <- linclass(am ~ wt, mtcars, C = 0.1, class_weight = c(`1` = 2), inference = FALSE)
doubled <- linclass(am ~ wt, mtcars, C = 0.1, weights = 1 + am)
stopifnot(
  fit$report$C == 0.1,
  isTRUE(all.equal(coef(fit), coef(doubled), tolerance = 1e-6)),
  linclass(am ~ wt, mtcars, C = 1 / 3, max.iter = 1e6, start = coef(fit))$report$C == 1 / 3,
  linclass(Species ~ ., iris, "lda", holdout = 0.2)$report$test$rows == 30,
  length(coef(linclass(am ~ wt + hp, mtcars, C = 1, basis = "poly:2", scale = "standard"))) == 6,
  "l1_ratio" %in% linclass_options("fit")$name
)

x <- as.matrix(mtcars[c("wt", "hp")])
refuses(linclass(am ~ wt, mtcars, "forest"), "forest")
refuses(linclass(am ~ wt, mtcars, cost = 1), "no option 'cost'")
refuses(linclass(am ~ wt, mtcars, C = -1), "-1")
refuses(linclass(am ~ wt, mtcars, C = NA), "without NA")
refuses(linclass(am ~ wt, mtcars, "svm", 1), "needs a name")
refuses(linclass(am ~ wt, mtcars, drop_rows = 1), "reading a file")
refuses(linclass(am ~ wt, mtcars, title = "a"), "plot()")
refuses(linclass(am ~ wt, mtcars, max_iter = 0), "max_iter")
refuses(linclass(am ~ 1, mtcars), "features")
refuses(linclass(am ~ wt - 1, mtcars), "intercept")
refuses(linclass(am ~ wt + offset(hp), mtcars), "offset")
refuses(linclass(cbind(am, vs) ~ wt, mtcars), "one column")
refuses(linclass(mpg ~ wt, mtcars), "fractions")
refuses(linclass(am ~ wt, mtcars, weights = -wt), "negative")
refuses(linclass(x, 0:1), "2 labels")
refuses(linclass(x, mtcars$am, weights = 1:2), "weights")
refuses(linclass(replace(x, 1, Inf), mtcars$am), "finite")
refuses(linclass(replace(x, 1, NA), mtcars$am, na.action = na.fail), "missing")
refuses(linclass(iris, iris$Species), "use a formula")
refuses(predict(linclass(x, mtcars$am, "lda"), x[, 1, drop = FALSE]), "'hp'")
refuses(predict(linclass(x, mtcars$am, "lsq"), type = "prob"), "probabilities")
refuses(read_linclass(tempfile("absent")), "absent")
