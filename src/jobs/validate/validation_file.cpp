#include "jobs/validate/validation_file.hpp"

#include "io/hdf5/hdf5.hpp"
#include "support/names.hpp"

namespace clatter {
namespace {

constexpr std::pair<const char*, double CheckedValue::*> number_columns[] = {
    {"x", &CheckedValue::x},
    {"mean", &CheckedValue::ours},
    {"stderr", &CheckedValue::ours_error},
    {"reference", &CheckedValue::reference},
    {"reference_stderr", &CheckedValue::reference_error},
    {"basis", &CheckedValue::basis},
    {"tolerance", &CheckedValue::tolerance}};

void write_check(const hdf5::Node& group, const Check& check) {
  group.set_text("name", check.name);
  group.set_text("units", check.unit);
  group.set_text("axis", check.axis);
  if (!check.reason.empty()) group.set_text("reason", check.reason);
  group.set_number<std::int64_t>("of_peak", check.of_peak);
  for (const auto& [name, member] : number_columns) {
    std::vector<double> column;
    column.reserve(check.values.size());
    for (const CheckedValue& value : check.values) column.push_back(value.*member);
    group.add_numbers(name, column);
  }
  std::vector<std::string> labels;
  std::vector<std::string> verdicts;
  for (const CheckedValue& value : check.values) {
    labels.push_back(value.label);
    verdicts.emplace_back(name_of(value.verdict));
  }
  group.add_texts("label", labels);
  group.add_texts("verdict", verdicts);
  if (check.beside.empty()) return;
  std::vector<double> others;
  for (const CheckedValue& value : check.values) others.push_back(value.beside);
  group.set_text("beside", check.beside);
  group.add_numbers("beside", others);
}

Check read_check(const hdf5::Node& group) {
  Check check{group.text_attribute("name"), group.text_attribute("units"),
              group.text_attribute("axis"), group.number_attribute<std::int64_t>("of_peak") != 0};
  if (group.has_attribute("reason")) check.reason = group.text_attribute("reason");
  const std::vector<std::string> labels = group["label"].texts();
  if (labels.empty()) group.fail("it holds no values");
  check.values.resize(labels.size());
  const auto whole = [&](auto column) {
    if (column.size() != labels.size()) group.fail("its datasets differ in length");
    return column;
  };
  for (const auto& [name, member] : number_columns) {
    const std::vector<double> column = whole(group[name].numbers());
    for (std::size_t i = 0; i < column.size(); ++i) check.values[i].*member = column[i];
  }
  const std::vector<std::string> verdicts = whole(group["verdict"].texts());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    check.values[i].label = labels[i];
    check.values[i].verdict = from_name<Verdict>(verdicts[i]).value_or(Verdict::inconclusive);
  }
  if (!group.has_attribute("beside")) return check;
  check.beside = group.text_attribute("beside");
  const std::vector<double> others = whole(group["beside"].numbers());
  for (std::size_t i = 0; i < others.size(); ++i) check.values[i].beside = others[i];
  return check;
}

}  // namespace

// Groups are numbered because names may hold slashes.
void write_validation(const std::filesystem::path& path, const Validation& validation) {
  hdf5::write_file(path, validation_format, [&](const hdf5::Node& root) {
    root.set_text("device", validation.device);
    root.set_number<std::int64_t>("full", validation.full);
    const hdf5::Node cases = root.add_group("cases");
    for (std::size_t i = 0; i < validation.cases.size(); ++i) {
      const CaseResult& result = validation.cases[i];
      const hdf5::Node group = cases.add_group(std::to_string(i));
      group.set_text("name", result.name);
      group.set_text("title", result.title);
      group.set_text("origin", result.origin);
      group.set_text("verdict", name_of(verdict(result)));
      group.set_text("skipped", result.skipped);
      group.set_number("histories", result.histories);
      group.set_text("digest", result.digest);
      group.set_number("seconds", result.seconds);
      for (std::size_t j = 0; j < result.checks.size(); ++j) {
        write_check(group.add_group(std::to_string(j)), result.checks[j]);
      }
    }
  });
}

Validation read_validation(const std::filesystem::path& path) {
  const hdf5::Node root(path, validation_format);
  Validation validation{root.text_attribute("device"),
                        root.number_attribute<std::int64_t>("full") != 0};
  const hdf5::Node cases = root["cases"];
  for (const std::string& number : cases.children()) {
    const hdf5::Node group = cases[number];
    CaseResult result{group.text_attribute("name"),
                      group.text_attribute("title"),
                      group.text_attribute("origin"),
                      group.text_attribute("skipped"),
                      group.number_attribute<std::uint64_t>("histories"),
                      group.text_attribute("digest"),
                      group.number_attribute("seconds")};
    for (const std::string& check : group.children()) {
      result.checks.push_back(read_check(group[check]));
    }
    validation.cases.push_back(std::move(result));
  }
  return validation;
}

}  // namespace clatter
