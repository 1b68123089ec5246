export const papersViewParameters = {};
