document.body.append("cosweep");
