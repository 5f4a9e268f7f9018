#include "engine/open_batch.hpp"

#include "engine/engine_choice.hpp"

namespace clatter {

OpenBatch::OpenBatch(const Device& device, const TallyLayout& layout,
                     const EngineSettings& settings)
    : rows_(group_count(settings)),
      bins_(device, layout.bins + 2 * layout.columns_at_once * layout.column_bins),
      partials_(device, rows_ * layout.local_targets.size()),
      targets_(device, layout.local_targets) {
  if (*settings.reduction != Reduction::atomic)
    row_sums_.emplace(device, row_sums_variant(settings));
  bins_.zero();
  partials_.zero();
}

void OpenBatch::collect_partials() {
  if (!row_sums_) return;
  row_sums_->add(partials_, rows_, targets_.size(), targets_, bins_);
  partials_.zero();
}

}  // namespace clatter
