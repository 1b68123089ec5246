import Plotly from 'plotly.js/lib/core';
import mesh3d from 'plotly.js/lib/mesh3d';
import surface from 'plotly.js/lib/surface';

Plotly.register([surface, mesh3d]);

export { Plotly };
