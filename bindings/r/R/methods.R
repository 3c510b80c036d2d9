# What a model tells of itself.

coef.linclass <- function(object, ...) {
  table <- object$coefficients
  if (NROW(table) == 1) stats::setNames(table[1, ], colnames(table)) else table
}

nobs.linclass <- function(object, ...) object$row_count

model.frame.linclass <- function(formula, ...) {
  formula$frame %||% fail("this model was not fitted with a formula")
}

logLik.linclass <- function(object, ...) {
  deviance <- object$report[["deviance"]] %||% fail("logLik needs a fit with inference = TRUE")
  parameters <- round((object$report$aic - deviance) / 2)
  structure(-deviance / 2, df = parameters, nobs = nobs(object), class = "logLik")
}

print_call <- function(call) {
  if (!is.null(call)) cat("Call:", deparse(call), "", sep = "\n")
}

print_outcome <- function(x) {
  cat(sprintf("%s on %.0f rows: %s", x$model, x$row_count, x$status))
  if (!is.null(x$gap)) cat(", gap", format(x$gap, digits = 2))
  cat("\nClasses: ", toString(x$classes), "\n", sep = "")
}

print_coefficients <- function(coefficients, digits) {
  if (is.null(coefficients)) return()
  cat("\nCoefficients:\n")
  print(coefficients, digits = digits)
}

print.linclass <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  print_call(x$call)
  print_outcome(x)
  print_coefficients(coef(x), digits)
  invisible(x)
}

summary.linclass <- function(object, ...) {
  report <- object$report
  coefficients <- coef(object)
  if (!is.null(report$std_errors)) {
    coefficients <- cbind(
      Estimate = coefficients, `Std. Error` = report$std_errors, `z value` = report$z_values,
      `Pr(>|z|)` = report$p_values
    )
  }
  kept <- c("call", "model", "row_count", "status", "gap", "classes", "na.action", "report", "text")
  summary <- c(object[intersect(kept, names(object))], list(coefficients = coefficients))
  structure(summary, class = "summary.linclass")
}

print.summary.linclass <- function(x, digits = max(3, getOption("digits") - 3), ...) {
  print_call(x$call)
  if (is.null(x$text)) {
    print_outcome(x)
    print_coefficients(x$coefficients, digits)
  }
  cat(x$text)
  if (!is.null(x$na.action)) cat("(", stats::naprint(x$na.action), ")\n", sep = "")
  invisible(x)
}
