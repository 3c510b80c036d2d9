\name{linclass}
\alias{linclass}
\alias{linclass.formula}
\alias{linclass.default}
\alias{linclass.character}
\title{Fit a Classifier Exactly}
\description{Fits a model, and checks the answer on the data.}
\usage{
linclass(x, ...)
\method{linclass}{formula}(formula, data, model = "logistic", ..., weights, subset,
  na.action, contrasts = NULL)
\method{linclass}{default}(x, y, model = "logistic", ..., weights = NULL,
  subset = NULL, na.action = getOption("na.action", "na.omit"))
\method{linclass}{character}(x, model = "logistic", ...)
}
\arguments{
  \item{formula, data, contrasts}{as for \code{\link{glm}}. The formula keeps its intercept, and has no offset.}
  \item{x}{a numeric matrix, a \code{dgCMatrix}, or the path of a data file.}
  \item{y}{each row's class: a factor, or text, logical or whole numbers. Of two classes, the last is positive.}
  \item{model}{\code{"logistic"}, \code{"probit"}, \code{"svm"}, \code{"lsq"}, \code{"perceptron"}, \code{"lda"},
    \code{"qda"} or \code{"naive-bayes"}.}
  \item{...}{options by name, such as \code{C = 1}, \code{scale = "standard"} or \code{inference = TRUE}: see
    \code{\link{linclass_options}}. Without \code{C} there is no penalty, and the SVM has a hard margin.}
  \item{weights}{multiply each row's loss.}
  \item{subset, na.action}{choose the rows, as for \code{\link{model.frame}}.}
}
\value{
A list of class \code{"linclass"}, with among others:
  \item{status}{\code{"optimal"}, \code{"separated"} or \code{"limit"}.}
  \item{objective, gap}{the value reached, and a bound on its relative distance from the optimum.}
  \item{classes}{their names, in order.}
  \item{report}{every value of the program's JSON report. Its row numbers count the rows that \code{subset} and
    \code{na.action} leave.}
}
\section{Conditions}{
A fit that is not optimal warns, with the class \code{linclass_separated} or \code{linclass_limit}.

Where there is no solution, the error has the class \code{linclass_no_solution}. Its \code{certificate} has
\code{rows}, their \code{row_names}, and \code{weights} under which the two classes have the same mean.
}
\seealso{\code{\link{predict.linclass}}, \code{\link{summary.linclass}}, \code{\link{plot.linclass}},
  \code{\link{write_linclass}}}
\examples{
linclass(Species ~ ., iris, "svm", C = 1)
linclass(as.matrix(iris[1:4]), iris$Species, "lda")
tryCatch(linclass(am ~ mpg, mtcars, "svm"),
  linclass_no_solution = function(e) e$certificate)
}
