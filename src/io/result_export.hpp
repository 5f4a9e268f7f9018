// `export`, for the command and for Python.
#pragma once

#include "result/result.hpp"
#include "support/observer.hpp"

namespace clatter {

struct ExportRequest {
  std::filesystem::path output;
  std::string tally;  // empty: the first
  std::vector<std::string> selections;
  std::string image;           // as export_stack takes it
  std::filesystem::path file;  // the result's own, if it has one
  std::filesystem::path deck;  // leads an RTDOSE to its CT, where that is not beside the result
};

/// Returns the files, and tells the observer what they hold.
std::vector<std::filesystem::path> export_result(const Result& result, const ExportRequest& request,
                                                 Observer& observer);

}  // namespace clatter
