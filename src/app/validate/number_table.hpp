// Tables of numbers that a case keeps in a file beside it.
#pragma once

#include <string>
#include <vector>

#include "app/validate/case_file.hpp"
#include "support/keys/value.hpp"

namespace clatter {

struct NumberTable {
  std::vector<std::string> headings;
  std::vector<std::vector<double>> rows;  // at least one, each as long as the headings
};

/// Reads the CSV file that `name` gives: a line of two or more headings, then numbers, with the
/// first column rising. A line that begins with # is a comment.
NumberTable read_number_table(const Value& name, const CaseFile& beside);

}  // namespace clatter
