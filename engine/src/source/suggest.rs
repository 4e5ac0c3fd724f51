/// The candidate that `wanted` is most likely a misspelling of.
pub(crate) fn nearest<'a>(wanted: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    if wanted.len() > LONGEST_NAME {
        return None;
    }
    let lowered = wanted.to_lowercase();
    let allowed = wanted.chars().count().div_ceil(3);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != wanted && candidate.len() <= LONGEST_NAME)
        .map(|candidate| (strsim::osa_distance(&lowered, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < wanted.chars().count())
        .min()
        .map(|(_, candidate)| candidate)
}
